import type { JsonValue } from "@patchbay/json";
import { z } from "zod";
import { jsonObjectSchema, jsonValueSchema, pageInputSchema, plainTextSchema } from "./common-schemas.ts";
import { userdataPatchSchema } from "./userdata.ts";

const provenanceFields = {
  origin: z
    .enum(["request", "api", "tool", "page"])
    .describe("The request that started a call, a patch through the API, a tool, or the caller's page."),
  tool_name: z.string().optional(),
  call_id: z.string().optional(),
};
export type Provenance = z.output<z.ZodObject<typeof provenanceFields>>;

/** One key of a bag or a record, as it is stored. */
export interface Field extends Provenance {
  key: string;
  /** Missing once the key is unset. The field stays, so that an earlier write cannot bring the key back. */
  value?: JsonValue;
  /** Microseconds since the epoch. */
  written_at: number;
  /** The call took this from the contact record and has not written it. */
  loaded?: true;
  /** Never goes to the contact record. */
  call_only?: true;
  /** A `default` that stands in for a value that was not found. It never replaces a value in the record. */
  is_default?: true;
  /** What the call had written before that default, and the record is still to get. */
  hidden?: Field;
  /** Its request seeded this key or its page wrote it, before a later write gave it another origin. */
  page_key?: true;
}

export const contactSummarySchema = z.object({
  id: z.string(),
  contact_key: z.string(),
  created_at: z.string(),
  updated_at: z.string(),
});
export type ContactSummary = z.output<typeof contactSummarySchema>;

export const contactSchema = contactSummarySchema
  .extend({
    userdata: jsonObjectSchema,
    fields: z
      .array(z.object({ key: z.string(), written_at: z.string(), ...provenanceFields }))
      .describe("Where each key came from."),
  })
  .meta({ id: "Contact" });
export type Contact = z.output<typeof contactSchema>;

export const contactPatchSchema = userdataPatchSchema.extend({
  expected: z
    .strictObject({
      id: z.string().describe("The contact's `id`. One that was erased and made again has another."),
      userdata: jsonObjectSchema.describe(
        "The values of the keys to set or unset. Leave out a key that had none.",
      ),
    })
    .optional()
    .describe(
      "What you read. The patch is a 404 if that contact is gone, and a 409 if one of its keys has changed.",
    ),
});
export type ContactPatch = z.output<typeof contactPatchSchema>;

export const contactChangeSchema = z.object({
  id: z.string(),
  key: z.string(),
  kind: z
    .enum(["set", "unset", "evicted"])
    .describe("`evicted`: removed to keep the record within its limit."),
  old_value: jsonValueSchema.optional().describe("Missing if the record did not have the key."),
  new_value: jsonValueSchema.optional(),
  ...provenanceFields,
  created_at: z.string(),
});
export type ContactChange = z.output<typeof contactChangeSchema>;
export type NewContactChange = Omit<ContactChange, "id" | "created_at">;

export const contactFilterSchema = pageInputSchema.extend({
  search: plainTextSchema
    .max(256)
    .optional()
    .describe("Text that the contact key contains, in any letter case."),
  anonymous: z
    .boolean()
    .optional()
    .describe("Only the single-use keys of calls that brought none or, if false, only the others."),
});
export type ContactFilter = z.output<typeof contactFilterSchema>;
