import { PatchbayError, type Call, type CallEnd, type UserdataPatch } from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import { noteConnected, unloadedKeysOf } from "@patchbay/persistence";
import { endCallByRequest, getUserdata } from "../call-state.ts";
import type { CallsContext } from "../calls-context.ts";
import { callEndedError, type LiveCall } from "../live-call.ts";
import type { CallReference } from "../live-calls.ts";
import { saveCall } from "../save-call.ts";
import { findUsedKeys } from "./find-used-keys.ts";
import { readableByPage, toPageView } from "./page-view.ts";

// Each key is a row, and anyone may be at the page.
const MAX_PAGE_KEYS = 1000;
const MAX_PAGE_KEY_LENGTH = 256;

export function getUserdataForPage(context: CallsContext, reference: CallReference): Promise<JsonObject> {
  return getUserdata(context, reference, readableByPage);
}

/** Writes all of the patch or none of it. */
export function patchUserdataFromPage(
  context: CallsContext,
  reference: CallReference,
  patch: UserdataPatch,
): Promise<JsonObject> {
  return context.liveCalls.use(reference, async (call) => {
    const usedKeys = await findUsedKeys(context, call);
    await context.liveCalls.refresh(call);
    if (!call.isOpen) throw callEndedError();
    const writable = new Set(call.setup.page?.writable_keys);
    const keys = [...Object.keys(patch.set ?? {}), ...(patch.unset ?? [])];
    assertWithinLimits(call, keys);
    const closed = keys.find(
      (key) => !writable.has(key) && (usedKeys === "all" || usedKeys.has(key) || isFromServer(call, key)),
    );
    if (closed !== undefined) {
      throw new PatchbayError(
        "FORBIDDEN",
        `The page may not write '${closed}': it came from the server's side, or a tool or a prompt of this call may use it. ` +
          "To allow it, list the key in writable_keys when you create the token.",
      );
    }
    if (call.status === "pending") await noteConnected(context.database, call.id);
    call.bag.write(patch, { origin: "page", call_id: call.id, isCallOnly: (key) => !writable.has(key) });
    const readable = readableByPage(call);
    await saveCall(context, call);
    return readable;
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
  const call = await endCallByRequest(context, reference, { reason: "caller_hangup" });
  return {
    view: toPageView(call, await getUserdataForPage(context, reference)),
    contactKey: call.contact_key,
  };
}

function isFromServer(call: LiveCall, key: string): boolean {
  const field = call.bag.fields.get(key);
  return field ? field.origin !== "page" || field.loaded === true : unloadedKeysOf(call).includes(key);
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
