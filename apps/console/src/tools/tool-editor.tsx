import type { Finding, Tool, ToolDefinition } from "@patchbay/definitions";
import { useEffect, useState, type ReactNode } from "react";
import { TOOL } from "../drafts/draft-kinds.ts";
import { DraftPage } from "../drafts/draft-page.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { ScopeContext } from "../forms/template-input.tsx";
import { useQueryString } from "../lib/use-query-string.ts";
import { TestsTab } from "../saved-tests/tests-tab.tsx";
import { createFlowActions, FlowActionsContext, focusStep } from "./flow/flow-actions.ts";
import { StartCard } from "./flow/start-card.tsx";
import { StepList } from "./flow/step-list.tsx";
import { stepOfFinding } from "./flow/tree-edits.ts";
import { PublishToolDialog } from "./publish-tool-dialog.tsx";
import { scopeAt } from "./scope-at.ts";
import { LastRunContext, type LastRun } from "./test/last-run.ts";
import { TestPanel } from "./test/test-panel.tsx";
import { ToolAgents } from "./tool-agents.tsx";
import { useSurroundings } from "./use-surroundings.ts";
import { useToolFindings } from "./use-tool-findings.ts";

export function ToolEditor({ tool }: { tool: Tool }): ReactNode {
  const draft = useDraft<ToolDefinition>(TOOL, tool);
  const { store, cursor } = draft;
  const findings = useToolFindings(draft);
  const surroundings = useSurroundings();
  const [query, changeQuery] = useQueryString();
  const [openStep, open] = useState(
    query.step ?? (cursor.value.operations.length === 0 ? "start" : undefined),
  );
  const [actions] = useState(() => createFlowActions(store, open));
  const [run, setRun] = useState<LastRun>();
  const [isPublishing, setPublishing] = useState(false);

  useEffect(() => changeQuery({ step: openStep }), [openStep, changeQuery]);

  function reveal({ path }: Finding): string {
    const step = stepOfFinding(path) ?? "start";
    open(step);
    focusStep(step, "[aria-invalid]");
    return "flow";
  }

  const flow = (
    <FlowActionsContext value={actions}>
      <ScopeContext value={() => scopeAt(store.value, openStep ?? "", { ...surroundings, seen: run?.trace })}>
        <LastRunContext value={run}>
          <StartCard of={cursor} isOpen={openStep === "start"} />
          <StepList operations={cursor.value.operations} prefix="" openStep={openStep} />
        </LastRunContext>
      </ScopeContext>
    </FlowActionsContext>
  );
  return (
    <>
      <DraftPage
        draft={draft}
        findings={findings}
        tabs={[
          { value: "flow", label: "Flow", content: flow },
          { value: "tests", label: "Tests", content: <TestsTab draft={draft} /> },
          { value: "agents", label: "Agents", content: <ToolAgents toolId={tool.id} /> },
        ]}
        reveal={reveal}
        onPublish={() => setPublishing(true)}
        aside={<TestPanel draft={draft} run={run} onRun={setRun} />}
      />
      {isPublishing && <PublishToolDialog draft={draft} onClose={() => setPublishing(false)} />}
    </>
  );
}
