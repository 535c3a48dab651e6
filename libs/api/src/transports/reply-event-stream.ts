import type { OutgoingHttpHeaders } from "node:http";
import type { FastifyReply } from "fastify";
import type { EventStream } from "../context.ts";

/** Often enough for the proxies that close a silent connection. */
const HEARTBEAT_MS = 15_000;

/** Server-sent events. Headers wait for the first one, so that an error before it keeps its own status. */
export class ReplyEventStream implements EventStream {
  readonly #reply: FastifyReply;
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(reply: FastifyReply) {
    this.#reply = reply;
  }

  get started(): boolean {
    return this.#heartbeat !== undefined;
  }

  emit(event: string, data: unknown): void {
    if (!this.started) this.#start();
    this.#write(`event: ${event}\ndata: ${JSON.stringify(data ?? null)}\n\n`);
  }

  end(event: "result" | "error", data: unknown): void {
    this.emit(event, data);
    clearInterval(this.#heartbeat);
    this.#reply.raw.end();
  }

  #start(): void {
    this.#reply.hijack().raw.writeHead(200, {
      ...(this.#reply.getHeaders() as OutgoingHttpHeaders),
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
    });
    this.#heartbeat = setInterval(() => this.#write(":\n\n"), HEARTBEAT_MS).unref();
  }

  /** The procedure goes on when its client has left, and a background operation may emit after the end. */
  #write(text: string): void {
    const { raw } = this.#reply;
    if (!raw.writableEnded && !raw.destroyed) raw.write(text);
  }
}
