import { Bot } from "lucide-react";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { ChangeDialog } from "../publishing/change-dialog.tsx";
import { ProblemsLine } from "../publishing/problems-notice.tsx";
import { useSession } from "../shell/session.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { useAgentsUsing, type AgentUsing } from "./use-agents-using.ts";

export function ToolAgents({ toolId }: { toolId: string }): ReactNode {
  const canEdit = useSession().can("editor");
  const [moving, setMoving] = useState<AgentUsing>();
  const columns: Column<AgentUsing>[] = [
    {
      header: "Agent",
      className: "py-2",
      cell: ({ id, name }) => (
        <>
          {name}
          <ProblemsLine id={id} />
        </>
      ),
    },
    {
      header: "Runs",
      cell: ({ pin }) =>
        pin ? (
          <Badge tone={pin.behind ? "warning" : "neutral"}>Version {pin.version}</Badge>
        ) : (
          <Badge>In its draft only</Badge>
        ),
    },
    {
      header: "Update",
      hideHeader: true,
      className: "w-36 text-right",
      cell: (agent) =>
        canEdit &&
        agent.pin?.behind && (
          <Button size="sm" onClick={() => setMoving(agent)}>
            Use version {agent.pin.published_version}
          </Button>
        ),
    },
  ];
  return (
    <>
      <QueryView query={useAgentsUsing(toolId)}>
        {(agents) =>
          agents.length === 0 ? (
            <EmptyState icon={Bot} title="No agent uses this tool">
              Publish it, then attach it in an agent's Tools tab.
            </EmptyState>
          ) : (
            <Table
              label="Agents"
              columns={columns}
              rows={agents}
              rowKey={({ id }) => id}
              href={({ id }) => routes.agent(id)}
            />
          )
        }
      </QueryView>
      {moving && (
        <ChangeDialog
          title={`Move ${moving.name} to version ${moving.pin?.published_version}?`}
          description="The agent gets a new version in which only this tool changes."
          submitLabel="Publish"
          changes={[{ action: "agents.updatePin", id: moving.id, tool_id: toolId }]}
          action={() => client.agents.updatePin.mutate({ id: moving.id, tool_id: toolId })}
          onClose={() => setMoving(undefined)}
        />
      )}
    </>
  );
}
