import type { PlannedChange } from "@patchbay/definitions";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { codeOf, messageOf } from "../api/errors.ts";
import { Group } from "../forms/layout.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { Switch } from "../ui/switch.tsx";
import { toast } from "../ui/toast.tsx";
import { useAgentsUsing } from "../tools/use-agents-using.ts";

const REFUSALS = new Set<string | undefined>([
  "BAD_REQUEST",
  "UNAUTHORIZED",
  "FORBIDDEN",
  "NOT_FOUND",
  "TOO_MANY_REQUESTS",
]);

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
          .catch((error: Error) => toast.error(describeFailedMove(name, error)));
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

/** Only a refusal shows that nothing was done. */
function describeFailedMove(name: string, error: Error): string {
  return REFUSALS.has(codeOf(error))
    ? `${name} was not moved. ${messageOf(error)}`
    : `${name} may or may not have moved: the server did not confirm it. This tool's Agents tab shows the version that it runs.`;
}
