import { isHandoffRun, type Run } from "@patchbay/definitions";
import { canonicalJson } from "@patchbay/json";
import type { ReactNode } from "react";
import { SaveAsTest } from "../saved-tests/save-as-test.tsx";
import { TracePart } from "../traces/trace-part.tsx";
import { TraceView } from "../traces/trace-view.tsx";
import { JsonTree } from "../ui/json-tree.tsx";
import { Notice } from "../ui/notice.tsx";

/** A stored run: what it was given, and its trace. */
export function RunDetails({ run }: { run: Run }): ReactNode {
  if (run.status === "running") return <Notice>Its trace appears when it ends.</Notice>;
  if (run.input === null && run.repeat_of === null && run.error === null)
    return <Notice>This run's trace is no longer kept.</Notice>;
  return (
    <div className="flex flex-col gap-2">
      {run.input && canonicalJson(run.input.arguments) !== "{}" && (
        <TracePart label="Arguments">
          <JsonTree value={run.input.arguments} />
        </TracePart>
      )}
      <TraceView trace={run} />
      {(run.input ?? run.repeat_of) && !isHandoffRun(run) && <SaveAsTest key={run.id} runId={run.id} />}
    </div>
  );
}
