import {
  describeIssues,
  pageMessageSchema,
  parseBounded,
  PatchbayError,
  type ServerMessage,
} from "@patchbay/definitions";
import { parseJson } from "@patchbay/json";
import type { RawData, WebSocket } from "ws";
import type { z } from "zod";

export type Incoming = z.output<typeof pageMessageSchema> | { type: "utterance"; wav: Buffer };

/** What the person typed or said, with the `label` that came before it. */
export type Words = Extract<Incoming, { type: "text" | "utterance" }> & { label: string | undefined };

/** Over 30 seconds of 16-bit sound at 16 kHz. */
const MAX_MESSAGE_BYTES = 1024 * 1024;
const MAX_UNSENT_BYTES = 16 * 1024 * 1024;
const NORMAL_CLOSURE = 1000;

/** The sending side of a page's socket. Once that has closed, it does nothing. */
export class PageSocket {
  readonly #socket: WebSocket;

  constructor(socket: WebSocket) {
    this.#socket = socket;
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  send(message: ServerMessage, audio?: Uint8Array): void {
    if (!this.isOpen) return;
    if (this.#socket.bufferedAmount > MAX_UNSENT_BYTES) return this.#socket.terminate();
    this.#socket.send(JSON.stringify(message));
    if (audio) this.#socket.send(audio);
  }

  close(last: Extract<ServerMessage, { type: "ended" | "refused" }>): void {
    this.send(last);
    this.#socket.close(NORMAL_CLOSURE);
  }

  /** Has the page join again, and send what was not acknowledged. */
  drop(): void {
    this.#socket.terminate();
  }

  refuse({ code, message }: PatchbayError): void {
    this.close({ type: "refused", code, message });
  }
}

/** Throws a `PatchbayError` that says what is wrong with the message. */
export function readMessage(data: RawData, isBinary: boolean): Incoming {
  const bytes = data as Buffer;
  if (bytes.length > MAX_MESSAGE_BYTES)
    throw new PatchbayError("PAYLOAD_TOO_LARGE", "A message on the socket exceeds the limit of 1 MiB.");
  if (isBinary) {
    if (bytes.toString("latin1", 8, 12) === "WAVE") return { type: "utterance", wav: bytes };
    throw new PatchbayError("BAD_REQUEST", "A binary message must be a WAV file.");
  }
  const { data: message, error } = parseBounded(pageMessageSchema, readJson(bytes.toString()));
  if (message) return message;
  throw new PatchbayError("BAD_REQUEST", describeIssues(error).join(" "));
}

function readJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    // The parser's own message would quote the text, which may hold the token.
    throw new PatchbayError("BAD_REQUEST", "A text message must be JSON, nested at most 64 levels deep.");
  }
}
