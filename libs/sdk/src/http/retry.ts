import { retryAfterMs } from "@patchbay/definitions";
import { ConnectionError, PatchbayError } from "../errors.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8000;
const LONGEST_RETRY_AFTER_MS = 60_000;

/** Whether another try may go better, and cannot act twice. */
export function mayRetry(method: string, error: unknown): boolean {
  if (!(error instanceof PatchbayError)) return false;
  if (error.status === 429 || wasNeverSent(error)) return true;
  // Only a POST has an idempotency key. A second PATCH or DELETE could undo what was written since the first.
  if (method !== "GET" && method !== "POST") return false;
  return error instanceof ConnectionError || [408, 502, 503, 504].includes(error.status ?? 0);
}

function wasNeverSent({ cause }: PatchbayError): boolean {
  return (cause as { cause?: { code?: unknown } } | undefined)?.cause?.code === "ECONNREFUSED";
}

/** Waits as long as the server asked, or else twice as long each time. An abort ends the wait early. */
export function pause(retries: number, retryAfter: string | null, signal?: AbortSignal): Promise<void> {
  const backoff = Math.min(FIRST_PAUSE_MS * 2 ** retries, LONGEST_PAUSE_MS) * (1 - Math.random() / 4);
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, Math.min(retryAfterMs(retryAfter) ?? backoff, LONGEST_RETRY_AFTER_MS));
    signal?.addEventListener("abort", finish);
  });
}
