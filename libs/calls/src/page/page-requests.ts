import {
  PatchbayError,
  type Call,
  type CallEnd,
  type PageRights,
  type UserdataPatch,
} from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import { endCallByRequest, getUserdata, unlessErased } from "../call-state.ts";
import type { CallsContext } from "../calls-context.ts";
import { callEndedError, type LiveCall } from "../live-call.ts";
import type { CallReference } from "../live-calls.ts";
import { saveCall } from "../save-call.ts";
import { findToolKeys } from "./find-tool-keys.ts";
import { readableBy, toPageView } from "./page-view.ts";

// An unset key keeps its field, which the limit on the bag's size does not count.
const MAX_PAGE_KEYS = 1000;
const MAX_PAGE_KEY_LENGTH = 256;

export async function getUserdataForPage(
  context: CallsContext,
  reference: CallReference,
): Promise<JsonObject> {
  return readableBy(await rightsOf(context, reference), await getUserdata(context, reference));
}

/** Writes all of the patch or none of it. */
export function patchUserdataFromPage(
  context: CallsContext,
  reference: CallReference,
  patch: UserdataPatch,
): Promise<JsonObject> {
  return context.liveCalls.use(reference, async (call) => {
    const toolKeys = await findToolKeys(context, call);
    await context.liveCalls.refresh(call);
    if (!call.isOpen) throw callEndedError();
    const writable = new Set(call.setup.page?.writable_keys);
    const keys = [...Object.keys(patch.set ?? {}), ...(patch.unset ?? [])];
    assertWithinLimits(call, keys);
    const closed = keys.find(
      (key) => !writable.has(key) && (toolKeys === "all" || toolKeys.has(key) || isFromServer(call, key)),
    );
    if (closed !== undefined) {
      throw new PatchbayError(
        "FORBIDDEN",
        `The page may not write '${closed}': it came from the server's side, or a tool of this call may use it. ` +
          "To allow it, list the key in writable_keys when you create the token.",
      );
    }
    call.bag.write(patch, { origin: "page", call_id: call.id, isCallOnly: (key) => !writable.has(key) });
    const { values } = call.bag;
    await saveCall(context, call);
    return readableBy(call.setup.page, values);
  });
}

export async function endCallFromPage(
  context: CallsContext,
  reference: CallReference,
  { summary, transcript }: CallEnd,
): Promise<{ view: Call; contactKey: string | null }> {
  // Later calls would show them to the model as fact.
  if (summary !== undefined || transcript !== undefined)
    throw new PatchbayError("FORBIDDEN", "A call token cannot bring a summary or a transcript.");
  const rights = await rightsOf(context, reference);
  const call = await endCallByRequest(context, reference, { reason: "caller_hangup" });
  return { view: toPageView(call, rights), contactKey: call.contact_key };
}

function rightsOf(context: CallsContext, reference: CallReference): Promise<PageRights | undefined> {
  return unlessErased(undefined, () => context.liveCalls.use(reference, async (call) => call.setup.page));
}

function isFromServer({ bag, setup }: LiveCall, key: string): boolean {
  const field = bag.fields.get(key);
  return field ? field.origin !== "page" || field.loaded === true : setup.unloadedKeys.includes(key);
}

function assertWithinLimits({ bag }: LiveCall, keys: string[]): void {
  const earlier = [...bag.fields.values()].filter(({ origin }) => origin === "page").map(({ key }) => key);
  if (
    new Set([...earlier, ...keys]).size <= MAX_PAGE_KEYS &&
    keys.every((key) => key.length <= MAX_PAGE_KEY_LENGTH)
  )
    return;
  throw new PatchbayError(
    "BAD_REQUEST",
    `A page may write ${MAX_PAGE_KEYS} keys in a call, of up to ${MAX_PAGE_KEY_LENGTH} characters each.`,
  );
}
