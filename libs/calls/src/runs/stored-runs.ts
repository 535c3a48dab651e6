import { setTimeout as sleep } from "node:timers/promises";
import { PatchbayError, type Run, type Trace } from "@patchbay/definitions";
import { UNKNOWN_OUTCOME } from "@patchbay/engine";
import { findRun, type StoredRun } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";

export const POLL_MS = 50;
export const CUT_OFF_ERROR = `the server stopped during this run, so ${UNKNOWN_OUTCOME}`;

/** The result of a run that has been claimed, here or on another server, once it has one. */
export async function awaitRun(
  context: CallsContext,
  workspaceId: string,
  id: string,
): Promise<{ trace: Trace; wasCutOff: boolean }> {
  for (;;) {
    const local = context.runsInFlight.get(id);
    if (local) return { trace: await local, wasCutOff: false };
    const stored = await requireRun(context, workspaceId, id);
    const isRunning = stored.summary.status === "running";
    // If this server claimed it and is not running it, it failed to store the result.
    const wasCutOff = isRunning ? stored.serverId === context.database.serverId : stored.wasCutOff;
    if (!isRunning || wasCutOff) return { trace: traceOf({ ...stored, wasCutOff }), wasCutOff };
    await sleep(POLL_MS);
  }
}

export async function getRun(context: CallsContext, workspaceId: string, id: string): Promise<Run> {
  return toRun(await requireRun(context, workspaceId, id));
}

async function requireRun({ database }: CallsContext, workspaceId: string, id: string): Promise<StoredRun> {
  const stored = await findRun(database, workspaceId, id);
  if (!stored) throw new PatchbayError("NOT_FOUND", "There is no run with this id.");
  return stored;
}

export function toRun(stored: StoredRun): Run {
  const trace = traceOf(stored);
  return { ...stored.summary, ...trace };
}

export function traceOf({ summary, trace, wasCutOff }: StoredRun): Trace {
  if (trace) return trace;
  return {
    id: summary.id,
    ok: summary.status === "ok",
    error: wasCutOff ? CUT_OFF_ERROR : null,
    error_type: wasCutOff ? "platform" : summary.error_type,
    hint: null,
    llm_response: wasCutOff ? `The tool '${summary.tool_name}' failed: ${CUT_OFF_ERROR}` : null,
    outputs: [],
    userdata: {},
    tooldata: {},
    acted: wasCutOff,
    duration_ms: summary.duration_ms,
    repeat_of: null,
    input: null,
    steps: [],
  };
}
