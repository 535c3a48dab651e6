import type { Operation, Trace } from "@patchbay/definitions";
import { createContext } from "react";
import { isSame } from "../../drafts/merge-drafts.ts";
import { operationAt, parseStepPath } from "../flow/tree-edits.ts";

export interface LastRun {
  trace: Trace;
  /** The tree as it was run. */
  operations: Operation[];
}

export const LastRunContext = createContext<LastRun | undefined>(undefined);

/** A step that was moved or changed since the run must not take another one's result. */
export function ranAsIs(run: LastRun, step: string, operation: Operation): boolean {
  const ran = operationAt(run.operations, parseStepPath(step));
  return ran?.kind === operation.kind && isSame(ran.config, operation.config);
}
