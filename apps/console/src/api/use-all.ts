import type { Agent, ListedSecret, PhoneAccount, PhoneNumber, Tool } from "@patchbay/definitions";
import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import { useSession } from "../shell/session.tsx";
import { client } from "./api.ts";
import { listAll, type ListPage } from "./list-all.ts";

interface Items {
  tools: Tool;
  agents: Agent;
  secrets: ListedSecret;
  numbers: PhoneNumber;
  phoneAccounts: PhoneAccount;
}

const routers: { [Kind in keyof Items]: { list: { query: ListPage<Items[Kind]> } } } = client;

export function allOf<Kind extends keyof Items>(kind: Kind): UseQueryOptions<Items[Kind][]> {
  return { queryKey: ["all", kind], queryFn: () => listAll((page) => routers[kind].list.query(page)) };
}

/** All that the workspace has of one kind, however many pages that takes. */
export function useAll<Kind extends keyof Items>(kind: Kind, enabled = true): UseQueryResult<Items[Kind][]> {
  return useQuery({ ...allOf(kind), enabled });
}

/** Has no data for a viewer, who may not see the names. */
export function useAllSecrets(): UseQueryResult<ListedSecret[]> {
  return useAll("secrets", useSession().can("editor"));
}
