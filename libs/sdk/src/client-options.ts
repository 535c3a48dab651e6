interface Patience {
  /** How often a failed request is sent again, where that cannot act twice. @default 2 */
  maxRetries?: number | undefined;
  /** Milliseconds to wait for each try's answer or, in a stream, for its next bytes. @default 180000 */
  timeout?: number | undefined;
}

export interface ClientOptions extends Patience {
  /** The server's address. Defaults to `PATCHBAY_URL`, and then to `http://127.0.0.1:4400`. */
  url?: string | undefined;
  /** An API key or, in a web page, a call token. Defaults to `PATCHBAY_API_KEY`. */
  apiKey?: string | undefined;
  /** Replaces the global `fetch`. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

export interface RequestOptions extends Patience {
  /** Stops the wait, and rejects with the signal's reason. What the server has begun, it finishes. */
  signal?: AbortSignal | undefined;
  /** Makes a `POST` safe to repeat from another process too. Without it, each call gets a random key. */
  idempotencyKey?: string | undefined;
  headers?: Record<string, string> | undefined;
}
