import { pipeline, Readable } from "node:stream";
import { compressionOf, createDecompressor, type Compression } from "./create-decompressor.ts";
import { joinHeaders } from "./join-headers.ts";
import { INVALID_URL_MESSAGE, NetworkError, toNetworkError } from "./network-error.ts";
import type { OriginPool } from "./origin-pool.ts";

const CLIENT_HEADERS = new Set(["host", "content-length", "transfer-encoding", "connection", "keep-alive"]);
const BODILESS_STATUSES = new Set([204, 205, 304]);
/** A backstop for callers that pass no signal. */
const LONGEST_SILENCE_MS = 300_000;

/** `fetch` over the guard's pools. The answer streams; a redirect is returned, never followed. */
export async function guardedFetch(
  poolFor: (origin: string) => OriginPool,
  input: string | URL | Request,
  init?: RequestInit,
): Promise<Response> {
  const address = input instanceof Request ? input.url : String(input);
  if (!URL.canParse(address)) throw new NetworkError("invalid_url", INVALID_URL_MESSAGE);
  const url = new URL(address);
  if (url.username || url.password) {
    throw new NetworkError("invalid_url", "HTTP request cannot be sent: its URL holds credentials");
  }
  const pool = poolFor(url.origin);
  const request = new Request(input, init);
  // A `Request` follows its signal only weakly, so listen to the caller's own.
  const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
  const body = request.body && Buffer.from(await request.arrayBuffer());
  signal?.throwIfAborted();

  const client = pool.borrow();
  const abort = (): void => void client.destroy();
  const stopListening = (): void => signal?.removeEventListener("abort", abort);
  const explain = (error: unknown, status?: number): unknown =>
    signal?.aborted ? signal.reason : toNetworkError(error, { sent: true, status });
  signal?.addEventListener("abort", abort);

  try {
    const answer = await client.request({
      path: url.pathname + url.search,
      method: request.method,
      headers: [...request.headers].filter(([name]) => !CLIENT_HEADERS.has(name)).flat(),
      body,
      idempotent: false,
      headersTimeout: LONGEST_SILENCE_MS,
      bodyTimeout: LONGEST_SILENCE_MS,
    });
    const status = answer.statusCode;
    answer.body
      .on("error", abort)
      .once("end", () => {
        stopListening();
        pool.release(client);
      })
      .once("close", stopListening);

    const headers = joinHeaders(answer.headers);
    if (BODILESS_STATUSES.has(status) || request.method === "HEAD") {
      await answer.body.dump();
      return new Response(null, { status, headers });
    }
    const stream = toWebStream(answer.body, compressionOf(headers), (error) => explain(error, status));
    return new Response(stream, { status, statusText: answer.statusText, headers });
  } catch (error) {
    stopListening();
    abort();
    throw explain(error);
  }
}

function toWebStream(
  body: Readable,
  compression: Compression | undefined,
  explain: (error: unknown) => unknown,
): ReadableStream<Uint8Array> {
  const wire: AsyncIterableIterator<Buffer> = body[Symbol.asyncIterator]();
  const chunks = compression ? decompress(wire, compression) : wire;
  return new ReadableStream({
    async pull(controller) {
      try {
        const next = await chunks.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      } catch (error) {
        body.destroy();
        controller.error(explain(error));
      }
    },
    cancel: () => void body.destroy(),
  });
}

async function* decompress(
  wire: AsyncIterableIterator<Buffer>,
  compression: Compression,
): AsyncGenerator<Buffer> {
  const first = await wire.next();
  if (first.done) return;
  const decompressor = createDecompressor(compression, first.value);
  decompressor.write(first.value);
  // A failure destroys the decompressor, so it surfaces in the iteration.
  yield* pipeline(Readable.from(wire), decompressor, () => {});
}
