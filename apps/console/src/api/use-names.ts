import { useQuery } from "@tanstack/react-query";
import { allOf } from "./use-all.ts";

/** The name of every tool or agent, by id. */
export function useNames(kind: "tools" | "agents"): Map<string, string> | undefined {
  return useQuery({ ...allOf(kind), staleTime: 30_000, select: toNames }).data;
}

function toNames(all: { id: string; name: string }[]): Map<string, string> {
  return new Map(all.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ id, name }) => [id, name]));
}
