import { useQuery } from "@tanstack/react-query";
import { client } from "./api.ts";
import { listAll } from "./list-all.ts";

/** The name of every tool or agent, by id. */
export function useNames(kind: "tools" | "agents"): Map<string, string> | undefined {
  return useQuery({
    queryKey: ["names", kind],
    staleTime: 30_000,
    async queryFn() {
      const all = await listAll<{ id: string; name: string }>((page) => client[kind].list.query(page));
      return new Map(all.sort((a, b) => a.name.localeCompare(b.name)).map(({ id, name }) => [id, name]));
    },
  }).data;
}
