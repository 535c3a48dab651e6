import {
  PatchbayError,
  type CallFilter,
  type CallSummary,
  type Page,
  type RunFilter,
  type RunSearch,
  type RunSummary,
} from "@patchbay/definitions";
import * as store from "@patchbay/persistence";
import type { CallsContext } from "./calls-context.ts";

/** What a query makes of `+15555550123`. An empty list would say that the person never called. */
const NUMBER_WITHOUT_ITS_PLUS = /^ \d{7,15}$/;

export async function listCalls(
  { database }: CallsContext,
  workspaceId: string,
  filter: CallFilter,
): Promise<Page<CallSummary>> {
  const page = await store.listCalls(database, workspaceId, filter);
  if (page.items.length === 0 && NUMBER_WITHOUT_ITS_PLUS.test(filter.contact_key ?? ""))
    throw new PatchbayError(
      "BAD_REQUEST",
      "contact_key starts with a space. In a query, write '+' as '%2B'.",
    );
  return page;
}

export function searchRuns(
  { database }: CallsContext,
  workspaceId: string,
  search: RunSearch,
): Promise<Page<RunSummary>> {
  return store.searchRuns(database, workspaceId, search);
}

export function listToolRuns(
  { database }: CallsContext,
  tool: { workspaceId: string; id: string },
  filter: RunFilter,
): Promise<Page<RunSummary>> {
  return store.listToolRuns(database, tool, filter);
}
