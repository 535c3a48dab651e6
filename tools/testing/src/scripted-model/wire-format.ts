import type { IncomingHttpHeaders } from "node:http";
import type { ModelMessage, ModelRequest } from "./script.ts";

export interface Reply {
  /** Counts the server's requests from 1, to make ids from. */
  number: number;
  model: string;
  words: string[];
  toolCalls: { id: string; name: string; argumentsText: string }[];
  usage: { input: number; output: number };
}

/** What differs between vendors. `Body` is the part of the vendor's request that the format reads. */
export interface WireFormat<Body = unknown> {
  modelName: string;
  basePath: string;
  endpoint: RegExp;
  requiresApiKey: boolean;
  readApiKey(headers: IncomingHttpHeaders): string | undefined;
  /** The system prompt comes first among the messages. */
  readBody(body: Body): { messages: ModelMessage[]; toolNames: string[] };
  /** Why this vendor in particular would answer 400. */
  findFault(body: Body, request: ModelRequest): string | undefined;
  /** Server-sent events: those that carry the reply, and those that finish it. */
  streamReply(reply: Reply): { content: string[]; ending: string[] };
  errorBody(status: number, message: string): unknown;
}

export function dataEvent(data: object): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}

export function namedEvent(type: string, data: object = {}): string {
  return `event: ${type}\n${dataEvent({ type, ...data })}`;
}

export function readBearerToken(headers: IncomingHttpHeaders): string | undefined {
  return headers.authorization?.match(/^Bearer (.+)$/)?.[1];
}

/** Arguments arrive in pieces from real services, so a client has to join them. */
export function splitInTwo(text: string): string[] {
  const characters = Array.from(text);
  return [characters.splice(0, characters.length >> 1).join(""), characters.join("")];
}

export function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export type Content = string | { type?: string; text?: string }[] | null | undefined;

export function readContent(content: Content): Pick<ModelMessage, "text" | "images"> {
  if (!Array.isArray(content)) return { text: content ?? "" };
  const text = content.flatMap((part) => part.text ?? []).join("\n");
  const images = content.filter((part) => part.type?.includes("image")).length;
  return images > 0 ? { text, images } : { text };
}
