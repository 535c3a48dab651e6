import type { RunOutcome } from "@patchbay/engine";
import { lockCall, persistently, replaceTrace } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { queueFailures, type RunPlace } from "./failure-events.ts";

/**
 * Call this once the trace is stored: it stores it again when the background operations have ended. A live run,
 * which has a `place`, gets an event for each that failed.
 */
export function storeBackgroundSteps(
  context: CallsContext,
  { trace, finalSteps, backgroundFailures }: RunOutcome,
  place?: RunPlace,
): void {
  if (!finalSteps) return;
  const store = async (): Promise<void> => {
    const steps = await finalSteps;
    await persistently(() =>
      context.database.transaction(async (transaction) => {
        if (place) await lockCall(transaction, place.call.id);
        if ((await replaceTrace(transaction, { ...trace, steps })) && place)
          await queueFailures(transaction, place, trace.id, backgroundFailures ?? []);
      }),
    );
  };
  context.detach(store());
}
