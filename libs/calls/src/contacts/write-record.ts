import type { Field } from "@patchbay/definitions";
import { addEvictedKeys, lockContact, type Queryable } from "@patchbay/persistence";
import type { LiveCall } from "../live-call.ts";
import { byKey, nextWriteTime } from "../userdata/fields.ts";
import { mergeRecord } from "./merge-record.ts";
import { saveRecord } from "./save-record.ts";

/** Takes a call's fields to its contact record. */
export async function writeRecord(
  transaction: Queryable,
  call: LiveCall,
  { fields, mode }: { fields: Field[]; mode: "merge" | "replace" },
): Promise<void> {
  const kept = fields.filter(({ key, call_only }) => !call_only && !call.stage.transientKeys.includes(key));
  const contact = await lockContact(transaction, call);
  const writes =
    mode === "merge" ? kept.filter(({ loaded }) => !loaded) : toReplacement(contact.fields, kept, call.id);
  const merged = mergeRecord(contact.fields, writes);
  await saveRecord(
    transaction,
    { id: contact.id, workspaceId: call.workspaceId, contactKey: call.contactKey },
    merged,
  );
  if (merged.evictedKeys.length > 0) await addEvictedKeys(transaction, call.id, merged.evictedKeys);
}

/** The writes that make a record equal to a bag, however recent the record's own are. */
function toReplacement(record: Field[], bag: Field[], callId: string): Field[] {
  const [current, final] = [byKey(record), byKey(bag)];
  const kept = bag.map(({ loaded: _loaded, ...field }): Field => {
    const recordTime = current.get(field.key)?.written_at ?? 0;
    return recordTime > field.written_at ? { ...field, call_id: callId, written_at: recordTime + 1 } : field;
  });
  const dropped = record
    .filter(({ key, value }) => value !== undefined && !final.has(key))
    .map(({ key, written_at }): Field => ({
      key,
      written_at: nextWriteTime(written_at),
      origin: "request",
      call_id: callId,
    }));
  return [...kept, ...dropped];
}
