import type { Impact, PlannedChange } from "@patchbay/definitions";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useId } from "react";
import { client } from "../api/api.ts";

export interface AskedImpact {
  /** Undefined while there is nothing to ask about. */
  query: UseQueryResult<Impact> | undefined;
  /** The answer has yet to be shown, or is that the server would refuse. */
  holdsBack: boolean;
}

/** What these changes would affect. Each dialog asks afresh, and again when its window gets the focus back. */
export function useImpact(changes: PlannedChange[] | undefined): AskedImpact {
  const query = useQuery({
    queryKey: ["impact", useId(), changes],
    queryFn: () => client.impact.preview.mutate({ changes: changes ?? [] }),
    enabled: changes !== undefined,
    gcTime: 0,
  });
  if (!changes) return { query: undefined, holdsBack: false };
  // If the question fails, the change may still be tried: it gets the server's own answer.
  return { query, holdsBack: query.isPending || typeof query.data?.refusal === "string" };
}
