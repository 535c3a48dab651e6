import { Dialer, type DialerOptions } from "./dialer.ts";
import { guardedFetch } from "./guarded-fetch.ts";
import { INVALID_URL_MESSAGE, NetworkError } from "./network-error.ts";
import { OriginPool } from "./origin-pool.ts";
import { sendRequest, type GuardedRequest, type GuardedResponse } from "./send-request.ts";

export type NetworkGuardOptions = DialerOptions;

/** Sends requests to vetted addresses only. It follows no redirect and sends nothing twice. */
export interface NetworkGuard {
  /** The hot path: a whole answer, within a deadline and a size. Rejects with a `NetworkError`. */
  send(request: GuardedRequest): Promise<GuardedResponse>;
  /** For SDKs that stream. Rejects with a `NetworkError`, or with the reason of an aborted signal. */
  fetch: typeof globalThis.fetch;
  /** Keeps a connection ready until two minutes after the origin's last use. Sends nothing, never throws. */
  warm(origin: string): void;
  /** Closes every connection; exchanges under way fail. */
  close(): Promise<void>;
}

/** Origins can come from a model's arguments, so there is no natural end to them. */
export const MAX_POOLED_ORIGINS = 512;

export function createNetworkGuard(options: NetworkGuardOptions = {}): NetworkGuard {
  const dialer = new Dialer(options);
  const pools = new Map<string, { pool: OriginPool; reused: boolean }>();

  function poolFor(origin: string): OriginPool {
    const known = pools.get(origin);
    if (known) {
      known.reused = true;
      return known.pool;
    }
    const pool = new OriginPool(parseOrigin(origin), dialer);
    if (pools.size >= MAX_POOLED_ORIGINS) evictOne();
    pools.set(origin, { pool, reused: false });
    return pool;
  }

  /** Second-chance eviction: close to least-recently-used, with no reordering on each request. */
  function evictOne(): void {
    for (const [origin, { pool, reused }] of pools) {
      pools.delete(origin);
      if (!reused) return pool.retire();
      pools.set(origin, { pool, reused: false });
    }
  }

  return {
    send: (request) =>
      new Promise((resolve, reject) => sendRequest(poolFor(request.origin), request, { resolve, reject })),
    fetch: (input, init) => guardedFetch(poolFor, input, init),
    warm(origin) {
      try {
        poolFor(origin).warm();
      } catch {
        // The request that follows reports a bad origin.
      }
    },
    close() {
      for (const { pool } of pools.values()) pool.retire();
      pools.clear();
      dialer.close();
      return Promise.resolve();
    },
  };
}

function parseOrigin(origin: string): URL {
  const url = URL.canParse(origin) ? new URL(origin) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new NetworkError("invalid_url", INVALID_URL_MESSAGE);
  }
  return new URL(url.origin);
}
