import type { IncomingHttpHeaders } from "node:http";
import type { Transform } from "node:stream";
import type { Client, Dispatcher } from "undici";
import { compressionOf, createDecompressor, type Compression } from "./create-decompressor.ts";
import { joinHeaders } from "./join-headers.ts";
import { NetworkError, toNetworkError, type NetworkErrorKind } from "./network-error.ts";
import type { OriginPool } from "./origin-pool.ts";

export interface GuardedRequest {
  /** As `URL` normalises it. */
  origin: string;
  /** The path and query, sent as written. */
  path: string;
  method: string;
  /** Flat names and values; letter case is kept. */
  headers: string[];
  body: string | null;
  /** From DNS to the last byte. A request that timed out unsent is never sent later. */
  timeoutMs: number;
  /** The largest body to accept, counted after decompression. */
  maxBytes: number;
}

export interface GuardedResponse {
  status: number;
  /** Names in lower case; repeated values joined. */
  headers: Record<string, string>;
  /** Decompressed. */
  body: Buffer;
  timings: { connect_ms: number; wait_ms: number; download_ms: number };
}

interface Outcome {
  resolve: (response: GuardedResponse) => void;
  reject: (error: NetworkError) => void;
}

export function sendRequest(pool: OriginPool, request: GuardedRequest, outcome: Outcome): void {
  const { path, method, headers, body } = request;
  for (let index = 0; index < headers.length; index += 2) {
    const name = headers[index] as string;
    if (name.length === 4 && name.toLowerCase() === "host") {
      throw new NetworkError("invalid_url", "HTTP request cannot be sent: its URL sets the Host header");
    }
  }
  // undici would send a path that is a whole URL as it is, which names another host to the endpoint.
  if (!path.startsWith("/")) {
    throw new NetworkError("invalid_url", "HTTP request cannot be sent: its path must start with a slash");
  }
  new Exchange(pool, request, outcome).start({ path, method, headers, body, idempotent: false });
}

/** One request and its answer, as a `dispatch` handler: no stream, signal or promise of its own. */
class Exchange implements Dispatcher.DispatchHandler {
  readonly #pool: OriginPool;
  readonly #request: GuardedRequest;
  readonly #deadline: NodeJS.Timeout;
  readonly #chunks: Buffer[] = [];
  readonly #startedAt = performance.now();
  #outcome: Outcome | undefined;
  #client: Client | undefined;
  #sentAt: number | undefined;
  #answeredAt = 0;
  #status: number | undefined;
  #headers: Record<string, string> = {};
  #compression: Compression | undefined;
  #decompressor: Transform | undefined;
  #compressedBytes = 0;
  #bytes = 0;

  constructor(pool: OriginPool, request: GuardedRequest, outcome: Outcome) {
    this.#pool = pool;
    this.#request = request;
    this.#outcome = outcome;
    this.#deadline = setTimeout(() => {
      this.#fail("timeout", `HTTP request timed out after ${Math.round(request.timeoutMs) / 1000} s`);
    }, request.timeoutMs);
  }

  start(options: Dispatcher.DispatchOptions): void {
    this.#client = this.#pool.borrow();
    this.#client.dispatch(options, this);
  }

  onRequestStart(): void {
    this.#sentAt = performance.now();
  }

  onResponseStart(_controller: unknown, status: number, headers: IncomingHttpHeaders): void {
    if (status < 200) return;
    this.#answeredAt = performance.now();
    this.#status = status;
    this.#headers = joinHeaders(headers);
    this.#compression = compressionOf(this.#headers);
    const isPlainBody = !this.#compression && this.#request.method !== "HEAD" && status !== 304;
    if (isPlainBody && Number(headers["content-length"]) > this.#request.maxBytes) this.#failAsTooLarge();
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    if (!this.#outcome || chunk.length === 0) return;
    if (!this.#compression) return this.#collect(chunk);
    // Compressed data can go on for ever and expand to nothing.
    this.#compressedBytes += chunk.length;
    if (this.#compressedBytes > this.#request.maxBytes * 2 + 1024) return this.#failAsTooLarge();
    this.#decompressor ??= createDecompressor(this.#compression, chunk)
      .on("data", (plain: Buffer) => this.#collect(plain))
      .on("end", () => this.#succeed())
      .on("error", () => this.#fail("unreadable", `HTTP response is not valid ${this.#compression} data`));
    this.#decompressor.write(chunk);
  }

  onResponseEnd(): void {
    if (this.#client) this.#pool.release(this.#client);
    this.#client = undefined;
    if (this.#decompressor) this.#decompressor.end();
    else this.#succeed();
  }

  onResponseError(_controller: unknown, error: Error): void {
    const { kind, message } = toNetworkError(error, {});
    this.#fail(kind, message);
  }

  #collect(chunk: Buffer): void {
    this.#bytes += chunk.length;
    if (this.#bytes > this.#request.maxBytes) this.#failAsTooLarge();
    else this.#chunks.push(chunk);
  }

  #succeed(): void {
    const sentAt = this.#sentAt ?? this.#startedAt;
    this.#finish()?.resolve({
      status: this.#status ?? 0,
      headers: this.#headers,
      body: this.#chunks.length === 1 ? (this.#chunks[0] as Buffer) : Buffer.concat(this.#chunks),
      timings: {
        connect_ms: elapsed(this.#startedAt, sentAt),
        wait_ms: elapsed(sentAt, this.#answeredAt),
        download_ms: elapsed(this.#answeredAt, performance.now()),
      },
    });
  }

  #failAsTooLarge(): void {
    this.#fail("too_large", `HTTP response exceeds ${this.#request.maxBytes} bytes`);
  }

  #fail(kind: NetworkErrorKind, message: string): void {
    const progress = { sent: this.#sentAt !== undefined, status: this.#status };
    this.#finish()?.reject(new NetworkError(kind, message, progress));
  }

  #finish(): Outcome | undefined {
    const outcome = this.#outcome;
    const client = this.#client;
    this.#outcome = this.#client = undefined;
    clearTimeout(this.#deadline);
    this.#decompressor?.destroy();
    // Destroying a client also withdraws a request that it has not written yet.
    void client?.destroy();
    return outcome;
  }
}

function elapsed(from: number, to: number): number {
  return Math.round((to - from) * 100) / 100;
}
