import type { SpeechModelV3, TranscriptionModelV3 } from "@ai-sdk/provider";
import type { SpeechToText } from "@patchbay/definitions";
import type { Connection } from "../model/connect.ts";

export interface SpeechProvider {
  transcription(name: string): TranscriptionModelV3;
  speech(name: string): SpeechModelV3;
}

const DEEPGRAM_URL = "https://api.deepgram.com/v1";
const ELEVENLABS_URL = "https://api.elevenlabs.io/v1";

const openai = {
  baseUrl: "https://api.openai.com/v1",
  create: async (connection: Connection): Promise<SpeechProvider> =>
    (await import("@ai-sdk/openai")).createOpenAI(connection),
};

// Imported on first use, as the language models are.
export const SPEECH_PROVIDERS: Record<SpeechToText["provider"], typeof openai> = {
  openai,
  // The AI SDK's own compatible provider has no audio.
  "openai-compatible": openai,
  deepgram: {
    baseUrl: DEEPGRAM_URL,
    create: async (connection) =>
      (await import("@ai-sdk/deepgram")).createDeepgram(rebased(connection, DEEPGRAM_URL)),
  },
  elevenlabs: {
    baseUrl: ELEVENLABS_URL,
    create: async (connection) =>
      (await import("@ai-sdk/elevenlabs")).createElevenLabs(rebased(connection, ELEVENLABS_URL)),
  },
};

/** For the providers that take no `baseURL`. */
function rebased({ baseURL, apiKey, fetch }: Connection, ownUrl: string): Omit<Connection, "baseURL"> {
  return {
    apiKey,
    fetch: (url, init) => fetch(baseURL.replace(/\/+$/, "") + (url as string).slice(ownUrl.length), init),
  };
}
