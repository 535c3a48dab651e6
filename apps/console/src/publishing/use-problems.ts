import { useQuery } from "@tanstack/react-query";
import { api } from "../api/api.ts";

/** Why a live tool, agent, number, account or batch cannot work. Undefined until that is known. */
export function useProblems(id: string): string[] | undefined {
  // A row that appears later, as in a search, asks no second time.
  const { data } = useQuery(api.impact.listProblems.queryOptions(undefined, { staleTime: 1000 }));
  return data?.problems.filter((problem) => problem.id === id).map(({ message }) => message);
}
