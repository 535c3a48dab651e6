import {
  PatchbayError,
  type CallFilter,
  type CallSummary,
  type Page,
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
  return unlessKeyLostItsPlus(await store.listCalls(database, workspaceId, filter), filter);
}

export async function searchRuns(
  { database }: CallsContext,
  workspaceId: string,
  search: RunSearch,
): Promise<Page<RunSummary>> {
  return unlessKeyLostItsPlus(await store.searchRuns(database, workspaceId, search), search);
}

function unlessKeyLostItsPlus<Row>(
  page: Page<Row>,
  { contact_key = "" }: { contact_key?: string },
): Page<Row> {
  if (page.items.length === 0 && NUMBER_WITHOUT_ITS_PLUS.test(contact_key))
    throw new PatchbayError(
      "BAD_REQUEST",
      "contact_key starts with a space. In a query, write '+' as '%2B'.",
    );
  return page;
}
