import { ConnectionError, TimeoutError } from "../errors.ts";

interface AttemptOptions {
  url: string;
  timeout: number;
  signal: AbortSignal | undefined;
  idempotencyKey: string | undefined;
}

/** One try at a request: it limits each wait for the network, and names what went wrong there. */
export class Attempt {
  readonly #controller = new AbortController();
  readonly #options: AttemptOptions;

  constructor(options: AttemptOptions) {
    this.#options = options;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  async wait<Result>(work: () => Promise<Result>): Promise<Result> {
    const { url, timeout, signal, idempotencyKey } = this.#options;
    signal?.throwIfAborted();
    const abort = (): void => this.#controller.abort();
    // A longer delay overflows, and fires at once.
    const timer = setTimeout(abort, Math.min(timeout, 2 ** 31 - 1));
    signal?.addEventListener("abort", abort);
    try {
      return await work();
    } catch (cause) {
      signal?.throwIfAborted();
      if (this.signal.aborted)
        throw new TimeoutError(`${url} did not answer within ${timeout} ms.`, {
          code: "TIMEOUT",
          idempotencyKey,
        });
      throw new ConnectionError(`No answer from ${url}: ${reasonOf(cause)}. Is Patchbay running there?`, {
        code: "CONNECTION_FAILED",
        idempotencyKey,
        cause,
      });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

/** Node's `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (error.cause instanceof Error && error.cause.message) || error.message;
}
