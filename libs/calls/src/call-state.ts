import {
  RUNS_IN_CALL,
  type Call,
  type CallEnd,
  type Page,
  type PageInput,
  type Run,
  type UserdataPatch,
} from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import {
  readCallDetails,
  findContact,
  listCallRuns,
  listItems,
  listTurns,
  unloadedKeysOf,
} from "@patchbay/persistence";
import type { CallsContext } from "./calls-context.ts";
import { endCall, type Ending } from "./lifecycle/end-call.ts";
import { callEndedError, type LiveCall } from "./live-call.ts";
import { CallErasedError, loadOwnCall, type CallReference } from "./live-calls.ts";
import { toRun } from "./runs/stored-runs.ts";
import { saveCall } from "./save-call.ts";
import { toValues } from "@patchbay/contacts";

/** A call as it is stored, with its transcript and its runs. */
export async function getCall({ database }: CallsContext, reference: CallReference): Promise<Call> {
  const record = await loadOwnCall(database, reference);
  const call = record.contactKey === null ? undefined : record;
  // First, so that the items have all of a turn that is said to be over.
  const summary = await readCallDetails(database, record.id);
  const [items, turns, runs, contact] = await Promise.all([
    listItems(database, record.id),
    listTurns(database, record.id),
    listCallRuns(database, record.id, { limit: RUNS_IN_CALL }),
    call && findContact(database, call),
  ]);
  return {
    ...summary,
    current_agent_id: call?.assignment.agent.id ?? summary.agent_id,
    vars: call?.setup.vars ?? {},
    system_vars: call?.setup.phone ?? {},
    userdata: toValues(call?.fields ?? []),
    contact_userdata: toValues(contact?.fields ?? []),
    unloaded_keys: call ? unloadedKeysOf(call) : [],
    items,
    turns: turns.map(({ items: _items, ...turn }) => turn),
    runs: runs.items.map(toRun).reverse(),
    runs_cursor: runs.next_cursor,
  };
}

export async function listRunsOfCall(
  { database }: CallsContext,
  reference: CallReference,
  page: PageInput,
): Promise<Page<Run>> {
  const { id } = await loadOwnCall(database, reference);
  const { items, next_cursor } = await listCallRuns(database, id, page);
  return { items: items.map(toRun), next_cursor };
}

/** The bag as it stands, with what runs in flight have written so far. */
export function getUserdata(
  context: CallsContext,
  reference: CallReference,
  view = (call: LiveCall): JsonObject => call.bag.values,
): Promise<JsonObject> {
  return unlessErased({}, () =>
    context.liveCalls.use(reference, async (call) => {
      await context.liveCalls.refresh(call);
      return view(call);
    }),
  );
}

export function patchUserdata(
  context: CallsContext,
  reference: CallReference,
  patch: UserdataPatch,
): Promise<JsonObject> {
  return context.liveCalls.use(reference, async (call) => {
    await context.liveCalls.refresh(call);
    if (!call.isOpen) throw callEndedError();
    call.bag.write(patch, { origin: "api", call_id: call.id });
    const { values } = call.bag;
    await saveCall(context, call);
    return values;
  });
}

export async function endCallByRequest(
  context: CallsContext,
  reference: CallReference,
  end: CallEnd & { reason?: string },
): Promise<Call> {
  await endCallWith(context, reference, { reason: "ended_by_api", ...end });
  return getCall(context, reference);
}

export function endCallWith(context: CallsContext, reference: CallReference, ending: Ending): Promise<void> {
  return unlessErased(undefined, () =>
    context.liveCalls.use(reference, (call) => endCall(context, call, ending)),
  );
}

export async function unlessErased<Result>(instead: Result, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof CallErasedError) return instead;
    throw error;
  }
}
