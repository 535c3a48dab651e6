import type { Agent, Pin } from "@patchbay/definitions";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { client } from "../api/api.ts";
import { listAll } from "../api/list-all.ts";

/** `pin` is missing if only the agent's draft has the tool. */
export type AgentUsing = Agent & { pin: Pin | undefined };

export function useAgentsUsing(id: string): UseQueryResult<AgentUsing[]> {
  return useQuery({
    queryKey: ["agents-using", id],
    async queryFn() {
      const agents = await listAll((page) => client.tools.listAgents.query({ id, ...page }));
      return agents.map((agent) => ({ ...agent, pin: agent.pins.find(({ tool_id }) => tool_id === id) }));
    },
  });
}
