import type { Step } from "@patchbay/definitions";
import * as store from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { failuresOf, queueFailures } from "./failure-events.ts";
import { CUT_OFF_ERROR, traceOf } from "./stored-runs.ts";

/** Longer than it takes a server to renew its lease. */
const LOOK_EVERY_MS = 5000;

/** Has this server send `run.failed` for the runs and background steps that a crash cut off. */
export function reportCutOffRuns(context: CallsContext): { close(): Promise<void> } {
  const { database } = context;
  let suspects = new Set<string>();
  const look = async (): Promise<void> => {
    const runs = await store.findCutOffRuns(database);
    // After an outage of the database every lease has run out for a moment, so a run must be found twice.
    for (const run of runs)
      if (database.embedded || suspects.has(run.id)) await reportCutOffRun(context, run);
    suspects = new Set(runs.map(({ id }) => id));
  };
  return { close: store.repeatEvery(LOOK_EVERY_MS, look, context.onError) };
}

export function reportCutOffRun(
  { database }: CallsContext,
  { id, workspaceId, callId }: store.CutOffRun,
): Promise<void> {
  return database.transaction(async (transaction) => {
    await store.lockCall(transaction, callId);
    if (!(await store.releaseCutOffRun(transaction, id))) return;
    const [call, run] = [
      await store.loadCall(transaction, callId),
      await store.findRun(transaction, workspaceId, id),
    ];
    if (!call || call.contactKey === null || !run) return;
    const place = { call, toolName: run.summary.tool_name };
    if (!run.trace) return queueFailures(transaction, place, id, failuresOf(traceOf(run)));

    const cutOff = run.trace.steps.filter(({ status }) => status === "running");
    const steps = run.trace.steps.map((step): Step =>
      cutOff.includes(step) ? { ...step, status: "failed", error: CUT_OFF_ERROR } : step,
    );
    await store.replaceTrace(transaction, { ...run.trace, steps });
    const failures = cutOff.map(({ path }) => ({
      error: CUT_OFF_ERROR,
      error_type: "platform" as const,
      background_step: path,
    }));
    await queueFailures(transaction, place, id, failures);
  });
}
