import type { ErrorType, NewEvent, Trace } from "@patchbay/definitions";
import { aboutCall, queueEvent, type CallRecord, type Queryable } from "@patchbay/persistence";

/** Where a run took place, as its events say. */
export interface RunPlace {
  call: Pick<CallRecord, "id" | "workspaceId" | "channel" | "assignment" | "contactKey">;
  toolName: string;
}

export interface RunFailure {
  error: string;
  error_type: ErrorType;
  background_step?: string;
}

/** A repeat has none: its first run had it. */
export function failuresOf({ error, error_type, repeat_of }: Trace): RunFailure[] {
  return error === null || error_type === null || repeat_of !== null ? [] : [{ error, error_type }];
}

export function toFailureEvent({ call, toolName }: RunPlace, runId: string, failure: RunFailure): NewEvent {
  return { type: "run.failed", data: { ...aboutCall(call), run_id: runId, tool_name: toolName, ...failure } };
}

/** Safe to repeat: each event's id comes from its run and its step. */
export async function queueFailures(
  transaction: Queryable,
  place: RunPlace,
  runId: string,
  failures: RunFailure[],
): Promise<void> {
  for (const failure of failures) {
    const id = [runId.replace("run_", "event_"), ...(failure.background_step?.split(".") ?? [])].join("_");
    await queueEvent(transaction, place.call.workspaceId, toFailureEvent(place, runId, failure), id);
  }
}
