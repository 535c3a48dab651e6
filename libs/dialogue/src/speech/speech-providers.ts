import type { SpeechModelV3, TranscriptionModelV3 } from "@ai-sdk/provider";
import { baseUrlOf, type SpeechToText } from "@patchbay/definitions";
import type { Connection } from "../model/connect.ts";

export interface SpeechProvider {
  transcription(name: string): TranscriptionModelV3;
  speech(name: string): SpeechModelV3;
}

const openai = async (connection: Connection): Promise<SpeechProvider> =>
  (await import("@ai-sdk/openai")).createOpenAI(connection);

// Imported on first use, as the language models are.
export const SPEECH_PROVIDERS: Record<SpeechToText["provider"], typeof openai> = {
  openai,
  // The AI SDK's own compatible provider has no audio.
  "openai-compatible": openai,
  deepgram: async (connection) =>
    (await import("@ai-sdk/deepgram")).createDeepgram(
      rebased(connection, baseUrlOf({ provider: "deepgram" })),
    ),
  elevenlabs: async (connection) =>
    (await import("@ai-sdk/elevenlabs")).createElevenLabs(
      rebased(connection, baseUrlOf({ provider: "elevenlabs" })),
    ),
};

/** For the providers that take no `baseURL`. */
function rebased({ baseURL, apiKey, fetch }: Connection, ownUrl: string): Omit<Connection, "baseURL"> {
  return {
    apiKey,
    fetch: (url, init) => fetch(baseURL.replace(/\/+$/, "") + (url as string).slice(ownUrl.length), init),
  };
}
