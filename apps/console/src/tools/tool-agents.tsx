import { useMutation } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { useSession } from "../shell/session.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { useAgentsUsing, type AgentUsing } from "./use-agents-using.ts";

export function ToolAgents({ toolId }: { toolId: string }): ReactNode {
  const canEdit = useSession().can("editor");
  const update = useMutation(api.agents.updatePin.mutationOptions());
  const columns: Column<AgentUsing>[] = [
    { header: "Agent", cell: ({ name }) => name },
    {
      header: "Runs",
      cell: ({ pin }) =>
        pin ? (
          <Badge tone={pin.behind ? "warning" : "success"}>Version {pin.version}</Badge>
        ) : (
          <Badge>In its draft only</Badge>
        ),
    },
    {
      header: "Update",
      hideHeader: true,
      className: "w-36 text-right",
      cell: ({ id, pin }) =>
        canEdit &&
        pin?.behind && (
          <Button
            size="sm"
            disabled={update.isPending}
            onClick={() => update.mutate({ id, tool_id: toolId })}
          >
            Use version {pin.published_version}
          </Button>
        ),
    },
  ];
  return (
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
  );
}
