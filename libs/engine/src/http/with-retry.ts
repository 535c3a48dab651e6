import { setTimeout as sleep } from "node:timers/promises";
import { hasIdempotencyKey, isWrite, retryAfterMs } from "@patchbay/definitions";
import { NetworkError } from "@patchbay/network-guard/network-error";
import type { Send } from "./send-request.ts";

const RETRIED_STATUSES = new Set([429, 502, 503, 504]);
const FIRST_PAUSE_MS = 100;

export function withRetry(send: Send, attempts: number): Send {
  return async (request, attempt) => {
    // Publishing checks this too, but a draft runs unchecked, and a templated key may have been left out.
    const isSafe =
      !isWrite({ method: request.method, read_only: attempt.readOnly }) ||
      hasIdempotencyKey(request.headers.flatMap(([name, value]) => (value === "" ? [] : name)));
    const tries = isSafe ? attempts : 1;
    const { mocked } = attempt.run.host;
    for (let tried = 1; ; tried++) {
      const fits = (ms: number): boolean =>
        tried < tries && (mocked?.hasMore(attempt.step.path) ?? performance.now() + ms < attempt.deadline);
      let pauseMs = FIRST_PAUSE_MS * 2 ** (tried - 1);
      try {
        const answer = await send(request, attempt);
        pauseMs = retryAfterMs(answer.headers["retry-after"]) ?? pauseMs;
        if (!RETRIED_STATUSES.has(answer.status) || !fits(pauseMs)) return answer;
      } catch (error) {
        const isConnectionError =
          error instanceof NetworkError && (error.kind === "unreachable" || error.kind === "unresolved");
        if (!isConnectionError || !fits(pauseMs)) throw error;
      }
      if (!mocked) await sleep(pauseMs);
    }
  };
}
