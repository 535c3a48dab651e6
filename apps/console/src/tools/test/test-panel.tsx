import type { ToolDefinition } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import { client } from "../../api/api.ts";
import { requireSaved, type Draft } from "../../drafts/use-draft.ts";
import { cursorOn } from "../../forms/cursor.ts";
import { usePageMemory } from "../../forms/use-page-memory.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { declaredOnly } from "../arguments/arguments-form.tsx";
import type { LastRun } from "./last-run.ts";
import { TestForm } from "./test-form.tsx";
import { NO_INPUTS, toTestRunInput } from "./test-inputs.ts";
import { TestResult } from "./test-result.tsx";

interface TestPanelProps {
  draft: Draft<ToolDefinition>;
  run: LastRun | undefined;
  onRun: (run: LastRun | undefined) => void;
}

export function TestPanel({
  draft: {
    resource: { id },
    store,
  },
  run,
  onRun,
}: TestPanelProps): ReactNode {
  const [inputs, setInputs] = usePageMemory(`test.${id}`, NO_INPUTS);
  const test = useMutation({
    meta: { showsError: true, keepsCache: true },
    async mutationFn(): Promise<LastRun> {
      await requireSaved(store);
      const { operations, json_schema } = store.value;
      const trace = await client.tools.run.mutate({
        id,
        ...toTestRunInput(inputs, operations),
        arguments: declaredOnly(json_schema, inputs.arguments),
      });
      return { trace, operations };
    },
    onSettled: (result) => onRun(result),
  });

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey) || event.repeat) return;
    if (!test.isPending && !(event.target as Element).closest("[role=dialog]")) test.mutate();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <section aria-label="Test" className="flex flex-col gap-4 p-4 pt-2.5">
      <div className="flex items-center gap-2">
        <h2 className="font-semibold">Test</h2>
        <p className="min-w-0 flex-1 truncate text-xs text-muted">
          {inputs.isMocked ? "Nothing is sent." : "Runs the draft, with real requests."}
        </p>
        <Button icon={Play} busy={test.isPending} title="Ctrl or ⌘ + Enter" onClick={() => test.mutate()}>
          Run test
        </Button>
      </div>
      <TestForm tool={store.value} of={cursorOn(inputs, setInputs)} lastTrace={run?.trace} />
      {test.error && <Notice tone="danger">{test.error.message}</Notice>}
      {run ? (
        <TestResult run={run} store={store} />
      ) : (
        <p className="rounded-lg border border-dashed border-line-strong px-6 py-8 text-center text-muted">
          Run a test to see each request, its answer and what the model gets.
        </p>
      )}
    </section>
  );
}
