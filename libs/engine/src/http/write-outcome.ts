import type { Step } from "@patchbay/definitions";

/** A request that may change something, and what became of it. */
export interface SentWrite {
  step: Step;
  method: string;
  url: string;
  /** `failed` only if it is known to have changed nothing. */
  outcome: "pending" | "succeeded" | "failed" | "unknown";
  /** Of its answer, if it had one. */
  status?: number | undefined;
}

/** These refuse a request before anything handles it. Any other server error may come after the work was done. */
const REFUSING_SERVER_ERRORS = new Set([501, 503, 505, 511]);

/** What a status tells of a write. */
export function outcomeOfWrite(status: number, isAccepted: boolean): SentWrite["outcome"] {
  if (status < 300 || status === 303 || (status < 400 && isAccepted)) return "succeeded";
  // A form's handler answers so when it is done, and a sign-in wall when nothing was.
  if (status === 301 || status === 302) return "unknown";
  return status >= 500 && !REFUSING_SERVER_ERRORS.has(status) ? "unknown" : "failed";
}
