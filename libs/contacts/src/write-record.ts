import type { Field } from "@patchbay/definitions";
import { jsonEquals } from "@patchbay/json";
import {
  addEvictedKeys,
  lockContact,
  unloadedKeysOf,
  type CallRecord,
  type Queryable,
} from "@patchbay/persistence";
import { byKey, nextWriteTime } from "./fields.ts";
import { mergeRecord } from "./merge-record.ts";
import { saveRecord } from "./save-record.ts";

type WritingCall = Pick<CallRecord, "id" | "workspaceId" | "contactKey" | "setup" | "assignment">;

/** Takes a call's fields to its contact record. */
export async function writeRecord(
  transaction: Queryable,
  call: WritingCall,
  { fields, mode }: { fields: Field[]; mode: "merge" | "replace" },
): Promise<void> {
  const kept = fields
    .flatMap((field) => (field.hidden ? [field.hidden, field] : field))
    .filter(({ key, call_only }) => !call_only && !call.assignment.transientKeys.includes(key));
  const contact = await lockContact(transaction, call);
  const writes =
    mode === "merge" ? kept.filter(({ loaded }) => !loaded) : toReplacement(contact.fields, kept, call);
  const merged = mergeRecord(contact.fields, writes.map(withoutCallsOwn));
  await saveRecord(
    transaction,
    { id: contact.id, workspaceId: call.workspaceId, contactKey: call.contactKey },
    merged,
  );
  if (merged.evictedKeys.length > 0) await addEvictedKeys(transaction, call.id, merged.evictedKeys);
}

/** The writes that make a record equal to a bag, however recent the record's own are. */
function toReplacement(record: Field[], bag: Field[], call: WritingCall): Field[] {
  const current = byKey(record);
  const kept = bag.flatMap((field): Field[] => {
    const { value, written_at = 0 } = current.get(field.key) ?? {};
    if (field.loaded && value !== undefined && jsonEquals(value, field.value ?? null)) return [];
    return [written_at > field.written_at ? { ...field, written_at: written_at + 1 } : field];
  });
  // The call was never shown its transient keys, or those that did not fit, so their absence says nothing.
  const spared = new Set([
    ...bag.map(({ key }) => key),
    ...call.assignment.transientKeys,
    ...unloadedKeysOf(call),
  ]);
  const dropped = record
    .filter(({ key, value }) => value !== undefined && !spared.has(key))
    .map(({ key, written_at }): Field => ({
      key,
      written_at: nextWriteTime(written_at),
      origin: "request",
      call_id: call.id,
    }));
  return [...kept, ...dropped];
}

function withoutCallsOwn({ loaded: _loaded, hidden: _hidden, page_key: _pageKey, ...field }: Field): Field {
  return field;
}
