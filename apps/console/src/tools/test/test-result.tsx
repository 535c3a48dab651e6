import {
  hasResult,
  publishedKey,
  type PublishField,
  type ResultOperation,
  type Step,
  type ToolDefinition,
} from "@patchbay/definitions";
import { useMemo, useState, type ReactNode } from "react";
import type { DraftStore } from "../../drafts/draft-store.ts";
import { isSame } from "../../drafts/merge-drafts.ts";
import { useSettled } from "../../forms/use-settled.ts";
import { formatDuration } from "../../lib/format.ts";
import { SaveAsTest } from "../../saved-tests/save-as-test.tsx";
import { TracePart } from "../../traces/trace-part.tsx";
import { TraceView } from "../../traces/trace-view.tsx";
import { Badge } from "../../ui/badge.tsx";
import { JsonTree, type JsonPath } from "../../ui/json-tree.tsx";
import { toast } from "../../ui/toast.tsx";
import { operationAt, parseStepPath } from "../flow/tree-edits.ts";
import { keysWritten } from "./free-key.ts";
import { ranAsIs, type LastRun } from "./last-run.ts";
import { PublishValueDialog } from "./publish-value-dialog.tsx";

export function TestResult({ run, store }: { run: LastRun; store: DraftStore<ToolDefinition> }): ReactNode {
  const { trace } = run;
  const [picked, setPicked] = useState<{ step: string; path: string }>();
  // A long trace must not hold up typing in the tree.
  const operations = useSettled(store.value.operations);
  const isOutdated = useMemo(() => !isSame(run.operations, operations), [run, operations]);

  function publish(step: string, field: PublishField): void {
    const path = parseStepPath(step);
    const source = operationAt(store.value.operations, path);
    if (source && hasResult(source))
      store.write(["operations", ...path, "publish_fields"], [...source.publish_fields, field]);
  }

  const steps = useMemo(() => {
    function sourceOf({ path }: Step): ResultOperation | undefined {
      const operation = operationAt(operations, parseStepPath(path));
      return operation && hasResult(operation) && ranAsIs(run, path, operation) ? operation : undefined;
    }
    function pick(step: Step, path: JsonPath): void {
      if (!sourceOf(step)) toast.error("This step has changed since the test. Run it again.");
      else if (path.length === 0) toast.error("Only a value inside the answer can be published.");
      else if (path.some((part) => String(part).includes(".")))
        toast.error("A path cannot reach a key with a dot in it. Publish the object around it.");
      else setPicked({ step: step.path, path: path.join(".") });
    }
    function mark(step: Step, path: JsonPath): ReactNode {
      const fields = sourceOf(step)?.publish_fields.filter((field) => field.path === path.join("."));
      return fields?.map((field, index) => (
        <Badge key={index} tone="accent">
          {field.store}.{publishedKey(field)}
        </Badge>
      ));
    }
    return <TraceView key={run.trace.id} trace={run.trace} onPick={pick} mark={mark} />;
  }, [run, operations]);

  return (
    <div className="flex flex-col gap-2 border-t pt-3">
      <p role="status" className="flex items-center gap-2 text-xs text-muted">
        <Badge dot tone={trace.ok ? "success" : "danger"}>
          {trace.ok ? "Succeeded" : "Failed"}
        </Badge>
        {formatDuration(trace.duration_ms)}
        {isOutdated && <span className="ml-auto">The draft has changed since.</span>}
      </p>
      {steps}
      {Object.keys(trace.userdata).length > 0 && (
        <TracePart label="Userdata afterwards">
          <JsonTree value={trace.userdata} />
        </TracePart>
      )}
      <SaveAsTest key={`save ${trace.id}`} runId={trace.id} />
      {picked && (
        <PublishValueDialog
          {...picked}
          written={keysWritten(store.value.operations)}
          onClose={() => setPicked(undefined)}
          onPublish={(field) => publish(picked.step, field)}
        />
      )}
    </div>
  );
}
