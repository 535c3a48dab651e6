import {
  contactChangeSchema,
  contactFilterSchema,
  contactKeySchema,
  contactPatchSchema,
  contactSchema,
  contactSummarySchema,
  pageInputSchema,
  pageSchema,
} from "@patchbay/definitions";
import { z } from "zod";
import { route } from "../route.ts";

const byKeySchema = z.strictObject({ contact_key: contactKeySchema });

export const contactsRouter = {
  list: route("GET /v1/contacts", { summary: "List contacts", role: "viewer" })
    .input(contactFilterSchema.prefault({}))
    .output(pageSchema(contactSummarySchema))
    .query(({ services, workspaceId }, input) => services.contacts.list(workspaceId, input)),

  get: route("GET /v1/contacts/{contact_key}", { summary: "Read a contact record", role: "viewer" })
    .input(byKeySchema)
    .output(contactSchema)
    .query(({ services, workspaceId }, input) =>
      services.contacts.get({ workspaceId, contactKey: input.contact_key }),
    ),

  update: route("PATCH /v1/contacts/{contact_key}", {
    summary: "Set and unset keys of a contact record, creating it if need be",
    role: "editor",
  })
    .input(byKeySchema.extend(contactPatchSchema.shape))
    .output(contactSchema)
    .mutation(({ services, workspaceId }, { contact_key, ...patch }) =>
      services.contacts.patch({ workspaceId, contactKey: contact_key }, patch),
    ),

  listHistory: route("GET /v1/contacts/{contact_key}/history", {
    summary: "List the changes to a contact record",
    role: "viewer",
  })
    .input(byKeySchema.extend(pageInputSchema.shape))
    .output(pageSchema(contactChangeSchema))
    .query(({ services, workspaceId }, input) =>
      services.contacts.listHistory({ workspaceId, contactKey: input.contact_key }, input),
    ),

  erase: route("DELETE /v1/contacts/{contact_key}", {
    summary: "Erase a contact: the record, its history and the content of its calls",
    role: "editor",
  })
    .input(byKeySchema)
    .output(
      z.object({
        erased_calls: z.int(),
        erased_tests: z.int().describe("Saved tests that held their data."),
      }),
    )
    .mutation(({ services, workspaceId }, input) =>
      services.contacts.erase({ workspaceId, contactKey: input.contact_key }),
    ),
};
