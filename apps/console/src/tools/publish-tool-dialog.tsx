import type { ToolDefinition } from "@patchbay/definitions";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import type { Draft } from "../drafts/use-draft.ts";
import { Group } from "../forms/layout.tsx";
import { PublishDialog } from "../publishing/publish-dialog.tsx";
import { PublishTests } from "../saved-tests/publish-tests.tsx";
import { useTestReport } from "../saved-tests/use-test-report.ts";
import { QueryView } from "../ui/query-view.tsx";
import { Switch } from "../ui/switch.tsx";
import { toast } from "../ui/toast.tsx";
import { useAgentsUsing } from "./use-agents-using.ts";

export function PublishToolDialog({
  draft,
  onClose,
}: {
  draft: Draft<ToolDefinition>;
  onClose: () => void;
}): ReactNode {
  const toolId = draft.resource.id;
  const query = useAgentsUsing(toolId);
  const tests = useTestReport(draft);
  const agents = query.data?.filter(({ pin }) => pin) ?? [];
  const [leftOut, setLeftOut] = useState<Record<string, boolean>>({});

  // The tool is live by now, so one agent's refusal must not look like a failure of the whole.
  async function publishAgents(): Promise<void> {
    for (const { id, name } of agents.filter((agent) => !leftOut[agent.id])) {
      await client.agents.updatePin
        .mutate({ id, tool_id: toolId })
        .catch((error: Error) => toast.error(`${name} keeps the old version. ${error.message}`));
    }
  }

  return (
    <PublishDialog
      draft={draft}
      afterPublishing={publishAgents}
      blocked={tests.data?.passed !== true}
      onClose={onClose}
    >
      <QueryView query={tests}>{(report) => <PublishTests toolId={toolId} report={report} />}</QueryView>
      <QueryView query={query}>
        {() =>
          agents.length > 0 && (
            <Group
              label="Publish the agents that use this too"
              hint="Each gets a new version in which only this tool changes."
            >
              {agents.map(({ id, name, pin, has_unpublished_changes }) => (
                <Switch
                  key={id}
                  label={name}
                  hint={`Runs version ${pin?.version} now.${has_unpublished_changes ? " The edits in its draft stay unpublished." : ""}`}
                  checked={!leftOut[id]}
                  onCheckedChange={(on) => setLeftOut({ ...leftOut, [id]: !on })}
                />
              ))}
            </Group>
          )
        }
      </QueryView>
    </PublishDialog>
  );
}
