import type { CallsContext } from "@patchbay/calls";
import { baseUrlOf, type SpeechToText, type TextToSpeech } from "@patchbay/definitions";
import { connect, type KeyOwner } from "../model/connect.ts";
import { describeFailure } from "../model/describe-failure.ts";
import { SPEECH_PROVIDERS, type SpeechProvider } from "./speech-providers.ts";

export type SpeechOutcome<Value> = { value: Value } | { failure: string };

interface SpeechRequest<Config> {
  config: Config;
  /** A language tag, such as `en-US`. */
  language: string;
  signal?: AbortSignal;
}

const MAX_ANSWER_BYTES = 8 * 1024 * 1024;

/** The words of one utterance. Never throws. */
export function transcribe(
  context: CallsContext,
  owner: KeyOwner,
  request: SpeechRequest<SpeechToText> & { wav: Uint8Array },
): Promise<SpeechOutcome<string>> {
  const { config, language, wav } = request;
  const [primary = language] = language.split("-");
  return askProvider({ context, owner, ...request }, async (provider, abortSignal) => {
    const { text } = await provider.transcription(config.name).doGenerate({
      audio: wav,
      mediaType: "audio/wav",
      abortSignal,
      providerOptions: {
        // With any option the AI SDK also asks for `verbose_json`, which many compatible servers lack.
        ...(config.provider === "openai" && { openai: { language: primary } }),
        deepgram: { language, smartFormat: true },
        elevenlabs: { languageCode: primary, tagAudioEvents: false },
      },
    });
    return text.trim();
  });
}

/** One sentence as an audio file. Never throws. */
export function synthesize(
  context: CallsContext,
  owner: KeyOwner,
  request: SpeechRequest<TextToSpeech> & { text: string },
): Promise<SpeechOutcome<Uint8Array>> {
  const { config, text } = request;
  return askProvider({ context, owner, ...request }, async (provider, abortSignal) => {
    const { audio } = await provider
      .speech(config.name)
      .doGenerate({ text, voice: config.voice, abortSignal });
    if (audio.length === 0) throw new Error("it sent no audio");
    return typeof audio === "string" ? Buffer.from(audio, "base64") : audio;
  });
}

async function askProvider<Value>(
  {
    context,
    owner,
    config,
    signal,
  }: SpeechRequest<SpeechToText> & { context: CallsContext; owner: KeyOwner },
  ask: (provider: SpeechProvider, signal: AbortSignal) => Promise<Value>,
): Promise<SpeechOutcome<Value>> {
  const create = SPEECH_PROVIDERS[config.provider];
  const request = new AbortController();
  const cancel = (): void => request.abort();
  const timer = setTimeout(
    () => request.abort(new Error(`it did not answer within ${config.timeout} seconds`)),
    config.timeout * 1000,
  );
  signal?.addEventListener("abort", cancel);
  let redact = (text: string): string => text;
  try {
    signal?.throwIfAborted();
    const way = await connect(context, owner, { ...config, base_url: baseUrlOf(config) });
    redact = way.redact;
    const provider = await create({ ...way.connection, fetch: bounded(way.connection.fetch) });
    return { value: await ask(provider, request.signal) };
  } catch (error) {
    const cause: unknown = request.signal.aborted ? request.signal.reason : error;
    request.abort();
    return { failure: describeFailure(cause, { redact }) };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}

/** The providers read an answer whole, however long it is. */
function bounded(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const response = await send(url, init);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((bytes += chunk.length) > MAX_ANSWER_BYTES)
        throw new Error(`its answer is over ${MAX_ANSWER_BYTES / 2 ** 20} MiB`);
      chunks.push(chunk);
    }
    return new Response(bytes > 0 ? Buffer.concat(chunks) : null, response);
  };
}
