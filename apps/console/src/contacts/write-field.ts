import type { Contact } from "@patchbay/definitions";
import { getMember, type JsonValue } from "@patchbay/json";
import { api, client } from "../api/api.ts";
import { codeOf } from "../api/errors.ts";
import { queryClient } from "../api/query-client.ts";
import { toast } from "../ui/toast.tsx";

/** Sets or removes one key, unless the contact was erased or the key was changed since `seen` was read. */
export async function writeField(seen: Contact, key: string, value: JsonValue | undefined): Promise<void> {
  const { id, contact_key } = seen;
  const before = getMember(seen.userdata, key);
  try {
    await client.contacts.update.mutate({
      contact_key,
      ...(value === undefined ? { unset: [key] } : { set: { [key]: value } }),
      expected: { id, userdata: before === undefined ? {} : { [key]: before } },
    });
  } catch (error) {
    const code = codeOf(error);
    // The dialog that would say so goes with the record.
    if (code === "NOT_FOUND") toast.error((error as Error).message);
    if (code === "NOT_FOUND" || code === "CONFLICT")
      await queryClient.invalidateQueries(api.contacts.pathFilter());
    throw error;
  }
}
