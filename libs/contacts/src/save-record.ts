import { queueEvent, saveContact, type ContactReference, type Queryable } from "@patchbay/persistence";
import { toValues } from "./fields.ts";
import type { MergedRecord } from "./merge-record.ts";

/** Stores a merged record with its history and, if anything changed, its event. */
export async function saveRecord(
  transaction: Queryable,
  contact: ContactReference & { id: string },
  { fields, changes }: MergedRecord,
): Promise<void> {
  await saveContact(transaction, contact.id, { fields, changes });
  if (changes.length === 0) return;
  await queueEvent(transaction, contact.workspaceId, {
    type: "contact.updated",
    data: { contact_key: contact.contactKey, userdata: toValues(fields), changes },
  });
}
