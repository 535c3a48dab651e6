import type { TestReport, ToolDefinition } from "@patchbay/definitions";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { client } from "../api/api.ts";
import { requireSaved, type Draft } from "../drafts/use-draft.ts";

/** Replays the tests against the draft as it is on the screen. */
export function useTestReport({ resource, store, state }: Draft<ToolDefinition>): UseQueryResult<TestReport> {
  return useQuery({
    queryKey: ["test-report", resource.id, store.isSaved ? state.base.revision : "unsaved"],
    gcTime: 0,
    staleTime: 0,
    retry: false,
    refetchInterval: false,
    async queryFn() {
      await requireSaved(store);
      return client.tests.run.mutate({ id: resource.id });
    },
  });
}
