import type { ToolDefinition } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import { client } from "../../api/api.ts";
import { codeOf } from "../../api/errors.ts";
import { requireRevision, requireSaved, type Draft } from "../../drafts/use-draft.ts";
import { FindingsContext } from "../../forms/findings.ts";
import { toFinding, UnfinishedContext } from "../../forms/unfinished.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { declaredOnly } from "../arguments/arguments-form.tsx";
import type { LastRun } from "./last-run.ts";
import { TestForm } from "./test-form.tsx";
import { toTestRunInput } from "./test-inputs.ts";
import { TestResult } from "./test-result.tsx";
import { useTestInputs } from "./use-test-inputs.ts";

interface TestPanelProps {
  draft: Draft<ToolDefinition>;
  run: LastRun | undefined;
  onRun: (run: LastRun | undefined) => void;
}

export function TestPanel({ draft, run, onRun }: TestPanelProps): ReactNode {
  const { store } = draft;
  const { id } = draft.resource;
  const { cursor, unfinished, hold } = useTestInputs(id, store.value);
  const inputs = cursor.value;
  const test = useMutation({
    meta: { showsError: true, keepsCache: true },
    async mutationFn(): Promise<LastRun> {
      if (unfinished[0]) throw new Error(`An input is unfinished. ${unfinished[0].problem}`);
      const { operations, json_schema } = store.value;
      await requireSaved(store);
      // The mocks are for the steps as they stood at the click.
      if (store.value.operations !== operations)
        throw new Error("The draft changed meanwhile. Run the test again.");
      const { revision } = store.state.base;
      try {
        const trace = await client.tools.run.mutate({
          id,
          revision,
          ...toTestRunInput(inputs),
          arguments: declaredOnly(json_schema, inputs.arguments),
        });
        return { trace, operations };
      } catch (error) {
        if (codeOf(error) === "CONFLICT") await requireRevision(draft, revision);
        throw error;
      }
    },
    onSettled: (result) => onRun(result),
  });

  function discardUnfinished(): void {
    for (const { path } of unfinished) hold(path, undefined);
    test.reset();
  }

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
      <FindingsContext value={{ errors: unfinished.map(toFinding), warnings: [] }}>
        <UnfinishedContext value={{ unfinished, hold }}>
          <TestForm tool={store.value} of={cursor} lastRun={run} />
        </UnfinishedContext>
      </FindingsContext>
      {test.error && (
        <Notice tone="danger">
          <p>{test.error.message}</p>
          {unfinished.length > 0 && (
            <Button size="sm" className="my-1.5 text-ink" onClick={discardUnfinished}>
              Discard the unfinished text
            </Button>
          )}
        </Notice>
      )}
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
