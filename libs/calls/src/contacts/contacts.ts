import {
  PatchbayError,
  type Contact,
  type ContactChange,
  type Page,
  type PageInput,
  type UserdataPatch,
} from "@patchbay/definitions";
import { assertUserdataFits } from "@patchbay/engine";
import * as store from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { byKey, toFields, totalBytes, toValues } from "../userdata/fields.ts";
import { mergeRecord } from "./merge-record.ts";
import { saveRecord } from "./save-record.ts";

export async function getContact(
  { database }: CallsContext,
  reference: store.ContactReference,
): Promise<Contact> {
  return toContact((await store.findContact(database, reference)) ?? notFound());
}

export async function listContactHistory(
  { database }: CallsContext,
  reference: store.ContactReference,
  page: PageInput,
): Promise<Page<ContactChange>> {
  const contact = (await store.findContact(database, reference)) ?? notFound();
  return store.listContactChanges(database, contact.id, page);
}

/** Creates the contact if need be. Unlike a call's merge, it has someone to refuse, so it evicts nothing. */
export function patchContact(
  { database }: CallsContext,
  reference: store.ContactReference,
  patch: UserdataPatch,
): Promise<Contact> {
  return database.transaction(async (transaction) => {
    const contact = await store.lockContact(transaction, reference);
    const writes = toFields(patch, { origin: "api" }, byKey(contact.fields));
    assertUserdataFits(totalBytes(byKey([...contact.fields, ...writes]).values()));
    const merged = mergeRecord(contact.fields, writes);
    await saveRecord(transaction, { ...reference, id: contact.id }, merged);
    return toContact({ ...contact, fields: merged.fields });
  });
}

export async function eraseContact(
  { database, liveCalls }: CallsContext,
  reference: store.ContactReference,
): Promise<{ erased_calls: number; erased_tests: number }> {
  const { callIds, tests } = (await store.eraseContact(database, reference)) ?? notFound();
  for (const id of callIds) liveCalls.forget(id);
  return { erased_calls: callIds.length, erased_tests: tests };
}

function toContact({ fields, ...contact }: store.StoredContact): Contact {
  const present = fields.filter(({ value }) => value !== undefined);
  return {
    ...contact,
    userdata: toValues(present),
    fields: present.map(({ key, written_at, origin, tool_name, call_id }) => ({
      key,
      written_at: new Date(written_at / 1000).toISOString(),
      origin,
      tool_name,
      call_id,
    })),
  };
}

function notFound(): never {
  throw new PatchbayError(
    "NOT_FOUND",
    "There is no contact with this key. A contact is created when its first call ends.",
  );
}
