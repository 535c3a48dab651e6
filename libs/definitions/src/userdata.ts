import { z } from "zod";
import { jsonObjectSchema, plainTextSchema } from "./common-schemas.ts";
import { isFull } from "./patchbay-error.ts";

const RESERVED_PREFIXES = ["_talqing", "_patchbay"];

export function isReservedKey(key: string): boolean {
  return RESERVED_PREFIXES.some((prefix) => key.startsWith(prefix));
}

export function reservedKeyMessage(key: string): string {
  return `The key '${key}' is reserved, as is any that starts with ${RESERVED_PREFIXES.join(" or ")}.`;
}

export const userdataKeySchema = z
  .string()
  .refine((key) => !isReservedKey(key), { error: (issue) => reservedKeyMessage(String(issue.input)) });

export const userdataSchema = jsonObjectSchema.superRefine((userdata, context) => {
  for (const key of Object.keys(userdata).filter(isReservedKey)) {
    if (isFull(context)) return;
    context.addIssue({ code: "custom", path: [key], message: reservedKeyMessage(key) });
  }
});

export const userdataPatchSchema = z.strictObject({
  set: userdataSchema.optional().describe("Keys to write."),
  unset: z.array(userdataKeySchema).optional().describe("Keys to remove."),
});
export type UserdataPatch = z.output<typeof userdataPatchSchema>;

export const contactKeySchema = plainTextSchema
  .min(1)
  .max(256)
  .refine((key) => key !== "." && key !== "..", "A contact key cannot be '.' or '..'.")
  .describe("Your own stable id for the person. Compared exactly.");

/** The single-use key of a call that brought none. The index `contacts_identified_idx` has the same pattern. */
export const ANONYMOUS_KEY = /^anonymous_[0-9a-f]{32}$/;
