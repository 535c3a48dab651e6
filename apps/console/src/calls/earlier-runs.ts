import type { Call, Run } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, client } from "../api/api.ts";
import { listAll } from "../api/list-all.ts";

/** The runs that a call's answer leaves out, oldest first. */
export async function listEarlierRuns({ id, runs_cursor }: Pick<Call, "id" | "runs_cursor">): Promise<Run[]> {
  if (runs_cursor === null) return [];
  const runs = await listAll(({ cursor = runs_cursor }) => client.calls.listRuns.query({ id, cursor }));
  return runs.reverse();
}

/** The call with all of its runs, once they are wanted and have come. */
export function useAllRuns(
  call: Call,
  wanted = true,
): { call: Call; isLoading: boolean; error: Error | null } {
  const { id, runs_cursor } = call;
  const { data, isFetching, error } = useQuery({
    queryKey: [...api.calls.listRuns.queryKey({ id }), "before", runs_cursor],
    refetchInterval: false,
    queryFn: () => listEarlierRuns({ id, runs_cursor }),
    enabled: wanted && runs_cursor !== null,
    placeholderData: keepPreviousData,
  });
  const earlier = data?.filter(({ call_id }) => call_id === id) ?? [];
  return {
    call: earlier.length > 0 ? { ...call, runs: [...earlier, ...call.runs], runs_cursor: null } : call,
    isLoading: isFetching,
    error,
  };
}
