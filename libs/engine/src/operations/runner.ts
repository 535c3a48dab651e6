import type { Step } from "@patchbay/definitions";
import type { JsonValue } from "@patchbay/json";
import type { RunState } from "../run-state.ts";

/** What `http`, `code` and `frontend_rpc` produce. Not yet redacted. */
export interface OperationResult {
  /** Missing when the operation was simulated. */
  value: JsonValue | undefined;
  http?: { status: number; headers: Record<string, string>; origin: string };
}

/**
 * A compiled operation. It renders its templates before it first awaits, so that in the background it
 * has the values of its start. It writes to `step.detail`, which is redacted when the step ends.
 */
export type Runner = (run: RunState, step: Step) => Promise<OperationResult | undefined> | undefined;
