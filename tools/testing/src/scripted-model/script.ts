import type { IncomingHttpHeaders } from "node:http";

export type Provider = "openai-compatible" | "openai" | "anthropic" | "google";

/** A string is a reply of text alone. A function picks its step once it has seen the request. */
export type Step = string | ReplyStep | StatusStep | ((request: ModelRequest) => Step | Promise<Step>);

export interface ReplyStep {
  /** Streamed word by word. */
  text?: string;
  /** Arguments given as a string go out as they are, so they can be broken JSON or hold a big integer. */
  toolCalls?: { name: string; args?: object | string; id?: string }[];
  /** Awaited after the text and the tool calls, before finishing. One that never settles is a stall. */
  hold?: Promise<unknown>;
  /** Cuts the connection instead of finishing. */
  drop?: true;
}

export interface StatusStep {
  status: number;
  /** By default, an error in the vendor's shape. */
  body?: unknown;
  headers?: Record<string, string>;
}

export interface ModelMessage {
  role: "user" | "assistant" | "system" | "tool";
  text: string;
  toolCalls?: { id?: string; name: string; args: unknown }[];
  toolCallId?: string;
  images?: number;
}

export interface ModelRequest {
  /** With its query. */
  path: string;
  /** The body as it was sent. */
  text: string;
  // oxlint-disable-next-line typescript/no-explicit-any -- tests reach into each vendor's own fields
  body: any;
  headers: IncomingHttpHeaders;
  apiKey: string | undefined;
  system: string;
  toolNames: string[];
  /** The same shape for every vendor, without the leading system prompt. */
  messages: ModelMessage[];
  /** Settles when the answer has ended or the client has gone away. */
  closed: Promise<void>;
}
