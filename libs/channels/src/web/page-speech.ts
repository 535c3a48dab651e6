import type { CallsContext, LiveCall } from "@patchbay/calls";
import type { AgentConfig } from "@patchbay/definitions";
import { reportModelFailure, synthesize, transcribe, type SpeechOutcome } from "@patchbay/dialogue";
import type { Synthesize } from "./page-playback.ts";
import type { PageSocket } from "./page-socket.ts";

type Voice = NonNullable<AgentConfig["voice"]>;

const FAILURES = {
  TRANSCRIPTION_FAILED: {
    task: "speech_to_text",
    cause: "Speech-to-text failed",
    message: "That could not be transcribed. Say it again, or type it.",
  },
  SPEECH_FAILED: {
    task: "text_to_speech",
    cause: "Text-to-speech failed",
    message: "A line could not be spoken.",
  },
} as const;

/** The ears and the voice of a web call. A failure's cause goes to the call's record, and never to the page. */
export class PageSpeech {
  readonly #context: CallsContext;
  readonly #call: LiveCall;
  readonly #socket: PageSocket;
  #voice: Voice = { language: "en-US" };
  #lastFailure: string | undefined;

  constructor(context: CallsContext, call: LiveCall, socket: PageSocket) {
    this.#context = context;
    this.#call = call;
    this.#socket = socket;
  }

  /** The current agent's. What it lacks stays as it was before the handoff, so the call does not fall silent. */
  get voice(): Voice {
    return (this.#voice = { ...this.#voice, ...this.#call.assignment.agent.config.voice });
  }

  /** Speaks as the agent that holds the call now, also after it has handed over. */
  synthesizer(): Synthesize | undefined {
    const { text_to_speech: config, language } = this.voice;
    if (!config) return undefined;
    return async (text, signal) => {
      const outcome = await synthesize(this.#context, this.#call, { config, language, text, signal });
      return signal.aborted ? undefined : this.#valueOf(outcome, "SPEECH_FAILED");
    };
  }

  /** Resolves with nothing if that failed. */
  async transcribe(wav: Uint8Array): Promise<string | undefined> {
    const { speech_to_text: config, language } = this.voice;
    const outcome = config
      ? await transcribe(this.#context, this.#call, { config, language, wav })
      : { failure: "the agent has no voice.speech_to_text" };
    return this.#valueOf(outcome, "TRANSCRIPTION_FAILED");
  }

  #valueOf<Value>(outcome: SpeechOutcome<Value>, code: keyof typeof FAILURES): Value | undefined {
    if ("value" in outcome) {
      this.#lastFailure = undefined;
      return outcome.value;
    }
    const { cause, message, task } = FAILURES[code];
    const failure = `${cause}: ${outcome.failure}`;
    // A provider that is down fails for each sentence alike.
    if (failure !== this.#lastFailure) {
      this.#call.transcript.add({ type: "error", message: failure });
      reportModelFailure(this.#context, this.#call, { task, error: failure });
    }
    this.#lastFailure = failure;
    this.#socket.send({ type: "problem", code, message });
    return undefined;
  }
}
