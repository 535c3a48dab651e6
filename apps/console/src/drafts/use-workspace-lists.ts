import type { Agent, ListedSecret, Tool } from "@patchbay/definitions";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { client } from "../api/api.ts";
import { listAll } from "../api/list-all.ts";
import { useSession } from "../shell/session.tsx";

export function useAllTools(): UseQueryResult<Tool[]> {
  return useQuery({
    queryKey: ["all", "tools"],
    queryFn: () => listAll((page) => client.tools.list.query(page)),
  });
}

export function useAllAgents(): UseQueryResult<Agent[]> {
  return useQuery({
    queryKey: ["all", "agents"],
    queryFn: () => listAll((page) => client.agents.list.query(page)),
  });
}

/** Has no data for a viewer, who may not see the names. */
export function useAllSecrets(): UseQueryResult<ListedSecret[]> {
  const enabled = useSession().can("editor");
  return useQuery({
    queryKey: ["all", "secrets"],
    queryFn: () => listAll((page) => client.secrets.list.query(page)),
    enabled,
  });
}
