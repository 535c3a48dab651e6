import type { JsonObject, JsonValue } from "../json-value.ts";

/** Answers a `frontend_rpc`. What it returns is the operation's result, and what it throws fails the operation. */
export type RpcHandler = (payload: JsonValue) => JsonValue | void | Promise<JsonValue | void>;

export interface WebCallOptions {
  /** As `POST /v1/calls/token` gave them. */
  url: string;
  token: string;
  /** Whether to open the microphone on joining, if the agent can hear. @default true */
  microphone?: boolean | undefined;
  /** By method. Give them here if `on_enter` calls them. */
  handlers?: Record<string, RpcHandler> | undefined;
}

export interface Line {
  id: string;
  role: "user" | "assistant";
  text: string;
  /** The line was cut off, and `text` is what was heard of it. */
  interrupted: boolean;
}

/** Replaced on each change, and never changed in place. */
export interface WebCallState {
  status: "idle" | "connecting" | "connected" | "reconnecting" | "ended";
  lines: readonly Line[];
  /** What the agent has written of its next line. */
  draft: string;
  /** The keys that the token may read. */
  userdata: JsonObject;
  /** Whether the agent has speech-to-text. */
  agentHears: boolean;
  agentSpeaking: boolean;
  userSpeaking: boolean;
  microphone: boolean;
  video: "camera" | "screen" | null;
  /** The latest thing that went wrong, until the person next speaks or types. */
  error: Error | null;
  /** The call's `close_reason`, once it has ended. */
  endReason: string | null;
}

export interface UserdataChanges {
  set?: JsonObject | undefined;
  unset?: string[] | undefined;
}
