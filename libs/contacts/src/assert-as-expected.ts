import { PatchbayError, type ContactPatch } from "@patchbay/definitions";
import { getMember, jsonEquals, type JsonValue } from "@patchbay/json";
import type { StoredContact } from "@patchbay/persistence";
import { byKey } from "./fields.ts";

/** Refuses a patch whose sender has not seen what it would replace. Keys that it does not write may have changed. */
export function assertAsExpected(
  contact: StoredContact,
  { expected, set = {}, unset = [] }: ContactPatch,
): void {
  if (!expected) return;
  if (expected.id !== contact.id)
    throw new PatchbayError("NOT_FOUND", "This contact was erased in the meantime, so nothing was saved.");
  const fields = byKey(contact.fields);
  for (const key of [...Object.keys(set), ...unset]) {
    const now = fields.get(key)?.value;
    const isNow = (value: JsonValue | undefined): boolean =>
      value === undefined || now === undefined ? value === now : jsonEquals(value, now);
    // A patch that is sent again finds its own value.
    if (!isNow(getMember(expected.userdata, key)) && !isNow(getMember(set, key)))
      throw new PatchbayError("CONFLICT", `'${key}' was changed in the meantime, so nothing was saved.`);
  }
}
