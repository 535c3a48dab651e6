import { findIdleCalls } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { endCall } from "./end-call.ts";

const IDLE_LIMITS = { seconds: 30 * 60, chatSeconds: 24 * 60 * 60, endingSeconds: 60 };
const CALLS_AT_ONCE = 20;

/** Ends the calls that nobody ended, with all that they had acknowledged. */
export async function endIdleCalls(context: CallsContext): Promise<void> {
  for (let more = true; more;) {
    const idle = await findIdleCalls(context.database, IDLE_LIMITS, CALLS_AT_ONCE);
    const results = await Promise.allSettled(
      idle.map((reference) =>
        context.liveCalls.use(reference, (call) => endCall(context, call, { reason: "idle" })),
      ),
    );
    const failures = results.filter((result) => result.status === "rejected");
    for (const { reason } of failures) context.onError(reason);
    more = idle.length === CALLS_AT_ONCE && failures.length < idle.length;
  }
}
