import type { PlannedChange } from "@patchbay/definitions";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { Group } from "../forms/layout.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { Switch } from "../ui/switch.tsx";
import { toast } from "../ui/toast.tsx";
import { useAgentsUsing } from "../tools/use-agents-using.ts";

export interface AgentMoves {
  /** A switch for each agent. */
  choices: ReactNode;
  /** Undefined until the agents are known. */
  changes: PlannedChange[] | undefined;
  /** Call it once the tool's version is live. */
  move: () => Promise<void>;
}

/** Offers to take a tool's agents along to the version that goes live: `version`, or else a new one. */
export function useAgentMoves(toolId: string, version?: number): AgentMoves {
  const query = useAgentsUsing(toolId);
  const [leftOut, setLeftOut] = useState<Record<string, boolean>>({});
  const agents = query.data?.filter(({ pin }) => pin && pin.version !== version);
  const chosen = agents?.filter(({ id }) => !leftOut[id]);
  return {
    changes: chosen?.map(({ id }) => ({ action: "agents.updatePin", id, tool_id: toolId })),

    // The tool is live by now, so one agent's refusal must not look like a failure of the whole.
    async move() {
      for (const { id, name } of chosen ?? []) {
        await client.agents.updatePin
          .mutate({ id, tool_id: toolId })
          .catch((error: Error) => toast.error(`${name} keeps the version that it has. ${error.message}`));
      }
    },

    choices: (
      <QueryView query={query}>
        {() =>
          agents &&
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
    ),
  };
}
