import {
  PatchbayError,
  type Contact,
  type ContactChange,
  type ContactFilter,
  type ContactPatch,
  type ContactSummary,
  type Page,
  type PageInput,
} from "@patchbay/definitions";
import { assertUserdataFits } from "@patchbay/engine";
import * as store from "@patchbay/persistence";
import { assertAsExpected } from "./assert-as-expected.ts";
import { byKey, toFields, totalBytes, toValues } from "./fields.ts";
import { mergeRecord } from "./merge-record.ts";
import { saveRecord } from "./save-record.ts";

/** Contact records, as the API reads and edits them. */
export class Contacts {
  readonly #database: store.Database;
  readonly #onCallErased: (callId: string) => void;

  constructor(database: store.Database, onCallErased: (callId: string) => void) {
    this.#database = database;
    this.#onCallErased = onCallErased;
  }

  list(workspaceId: string, filter: ContactFilter): Promise<Page<ContactSummary>> {
    return store.listContacts(this.#database, workspaceId, filter);
  }

  async get(reference: store.ContactReference): Promise<Contact> {
    return toContact((await store.findContact(this.#database, reference)) ?? notFound());
  }

  async listHistory(reference: store.ContactReference, page: PageInput): Promise<Page<ContactChange>> {
    const contact = (await store.findContact(this.#database, reference)) ?? notFound();
    return store.listContactChanges(this.#database, contact.id, page);
  }

  /** Creates the contact if need be. Unlike a call's merge, it has someone to refuse, so it evicts nothing. */
  patch(reference: store.ContactReference, patch: ContactPatch): Promise<Contact> {
    return this.#database.transaction(async (transaction) => {
      const contact = await store.lockContact(transaction, reference);
      // A refusal also undoes the contact that the lock may have made.
      assertAsExpected(contact, patch);
      const writes = toFields(patch, { origin: "api" }, byKey(contact.fields));
      assertUserdataFits(totalBytes(byKey([...contact.fields, ...writes]).values()));
      const merged = mergeRecord(contact.fields, writes);
      await saveRecord(transaction, { ...reference, id: contact.id }, merged);
      return toContact({ ...contact, fields: merged.fields });
    });
  }

  async erase(reference: store.ContactReference): Promise<{ erased_calls: number; erased_tests: number }> {
    const { callIds, tests } = (await store.eraseContact(this.#database, reference)) ?? notFound();
    for (const id of callIds) this.#onCallErased(id);
    return { erased_calls: callIds.length, erased_tests: tests };
  }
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
