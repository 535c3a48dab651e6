import { z } from "zod";
import { identifierSchema, plainTextSchema, writeModeSchema } from "../common-schemas.ts";
import { MAX_SECRET_LENGTH } from "../limits.ts";
import { timestampSchema } from "./resource-fields.ts";

const HOST_PATTERN = /^(?:(?:\*\.)?[\w-]+(?:\.[\w-]+)*|\[[\da-f:.]+\])$/;

/** A pattern is compared with a parsed URL's host, so one that a URL would spell otherwise could never match. */
function isHostPattern(pattern: string): boolean {
  const host = pattern.replace("*", "any");
  const url = `http://${host}`;
  return HOST_PATTERN.test(pattern) && URL.canParse(url) && new URL(url).hostname === host;
}

const hostPatternSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(253)
  .refine(
    isHostPattern,
    "Give a host in ASCII, such as api.example.com or *.example.com, with no scheme, port or path.",
  );

export const secretInputSchema = z.strictObject({
  name: identifierSchema.describe("Read as `{{secrets.NAME}}`."),
  value: plainTextSchema.min(1).max(MAX_SECRET_LENGTH).describe("Never returned."),
  allowed_hosts: z
    .array(hostPatternSchema)
    .max(100)
    .optional()
    .describe("The only hosts that it may be sent to; `[]` means any. Left out, the list stays as it is."),
  mode: writeModeSchema
    .optional()
    .describe(
      "`add` is a 409 if the secret exists, and `change` a 404 if it does not. Left out, it does either.",
    ),
});
export type SecretInput = z.output<typeof secretInputSchema>;

export const secretPatchSchema = z.strictObject({
  name: identifierSchema,
  allowed_hosts: secretInputSchema.shape.allowed_hosts
    .unwrap()
    .describe("Replaces the list; `[]` means any host."),
});
export type SecretPatch = z.output<typeof secretPatchSchema>;

export const secretSchema = z.object({
  name: z.string(),
  allowed_hosts: z.array(z.string()),
  created_at: timestampSchema,
  updated_at: timestampSchema,
});
export type SecretSummary = z.output<typeof secretSchema>;

export const secretUserSchema = z.object({
  type: z.enum(["tool", "agent", "phone_account"]),
  id: z.string(),
  name: z.string(),
});
export type SecretUser = z.output<typeof secretUserSchema>;

export const listedSecretSchema = secretSchema.extend({
  used_by: z
    .array(secretUserSchema)
    .describe("What would fail without it: drafts, live versions, pins and Twilio accounts."),
});
export type ListedSecret = z.output<typeof listedSecretSchema>;
