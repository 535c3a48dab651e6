import { z } from "zod";
import { plainTextSchema } from "../common-schemas.ts";
import { timestampSchema } from "./resource-fields.ts";

/** From least to most: each role may do all that the ones before it may. */
export const ROLES = ["viewer", "editor", "admin"] as const;
export const roleSchema = z
  .enum(ROLES)
  .describe("A `viewer` reads, an `editor` also writes and runs, an `admin` also manages secrets and keys.");
export type Role = z.output<typeof roleSchema>;

export function roleAllows(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(least);
}

export const workspaceNameSchema = plainTextSchema.min(1).max(128);

export const workspaceSchema = z.object({
  id: z.string(),
  name: z.string(),
  is_sample: z.boolean().describe("Only the sample workspace reaches the sample API."),
  created_at: timestampSchema,
});
export type Workspace = z.output<typeof workspaceSchema>;

export const apiKeyInputSchema = z.strictObject({
  name: plainTextSchema.min(1).max(128).describe("What the key is for."),
  role: roleSchema,
});
export type ApiKeyInput = z.output<typeof apiKeyInputSchema>;

export const apiKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema,
  hint: z.string().describe("The last characters of the key."),
  created_at: timestampSchema,
  revoked_at: timestampSchema.nullable(),
});
export type ApiKey = z.output<typeof apiKeySchema>;

export const createdApiKeySchema = apiKeySchema.extend({
  key: z.string().describe("Shown this once: only its digest is stored."),
});
export type CreatedApiKey = z.output<typeof createdApiKeySchema>;
