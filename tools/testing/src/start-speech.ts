import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer as readBuffer } from "node:stream/consumers";

export type SpeechProvider = "openai" | "openai-compatible" | "deepgram" | "elevenlabs";

export interface SpeechOptions {
  provider?: SpeechProvider;
  /** What it makes of an utterance. By default, the words that `fakeUtterance` put in it. If it throws, the answer is a 500. */
  hear?: (wav: Buffer) => string | Promise<string>;
  /** The audio for a sentence. By default `fakeUtterance` of it. If it throws, the answer is a 500. */
  speak?: (text: string) => Uint8Array | Promise<Uint8Array>;
}

export interface SpeechStandIn {
  /** For an agent's `config.voice`. */
  voice: Record<
    "speech_to_text" | "text_to_speech",
    { provider: SpeechProvider; name: string; base_url: string }
  >;
  heard: Buffer[];
  spoken: string[];
  /** The credential of each request. */
  keys: (string | undefined)[];
  close(): Promise<void>;
}

const PATHS = {
  openai: ["/v1/audio/transcriptions", "/v1/audio/speech"],
  "openai-compatible": ["/v1/audio/transcriptions", "/v1/audio/speech"],
  deepgram: ["/v1/listen", "/v1/speak"],
  elevenlabs: ["/v1/speech-to-text", "/v1/text-to-speech/"],
} as const;

const WAV_START = "RIFF\0\0\0\0WAVE";

/** Starts as a WAV file does, and holds text in place of sound. */
export function fakeUtterance(words: string): Buffer {
  return Buffer.from(WAV_START + words);
}

export function wordsIn(utterance: Buffer): string {
  return utterance.toString("utf8", WAV_START.length);
}

/** A stand-in on loopback for a vendor's speech-to-text and text-to-speech. It recognizes nothing. */
export async function startSpeech(options: SpeechOptions = {}): Promise<SpeechStandIn> {
  const { provider = "openai-compatible", hear = wordsIn, speak = fakeUtterance } = options;
  const [listenPath, speakPath] = PATHS[provider];
  const seen: Pick<SpeechStandIn, "heard" | "spoken" | "keys"> = { heard: [], spoken: [], keys: [] };

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { url = "", headers } = request;
    const body = await readBuffer(request);
    seen.keys.push(
      (headers["xi-api-key"]?.toString() ?? headers.authorization)?.replace(/^(Bearer|Token) ?/, ""),
    );
    if (url.startsWith(speakPath)) {
      const { input, text = input } = JSON.parse(body.toString()) as { input: string; text?: string };
      seen.spoken.push(text);
      return response.end(await speak(text));
    }
    if (!url.startsWith(listenPath)) return response.writeHead(404).end();
    const wav = provider === "deepgram" ? body : await fileIn(body, headers["content-type"] ?? "");
    seen.heard.push(wav);
    const text = await hear(wav);
    return response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify(transcriptOf(provider, text)));
  }

  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    answer(request, response).catch((error: Error) =>
      response.writeHead(500).end(JSON.stringify({ error: { message: error.message } })),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    ...seen,
    voice: {
      speech_to_text: { provider, name: "ears", base_url },
      text_to_speech: { provider, name: "mouth", base_url },
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function fileIn(body: Buffer, contentType: string): Promise<Buffer> {
  const form = await new Response(new Uint8Array(body), {
    headers: { "content-type": contentType },
  }).formData();
  return Buffer.from(await (form.get("file") as Blob).arrayBuffer());
}

function transcriptOf(provider: SpeechProvider, text: string): object {
  if (provider === "deepgram")
    return { results: { channels: [{ alternatives: [{ transcript: text, words: [] }] }] } };
  return provider === "elevenlabs" ? { text, language_code: "en", language_probability: 1 } : { text };
}
