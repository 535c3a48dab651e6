import { z } from "zod";
import { jsonObjectSchema } from "./common-schemas.ts";

const daysSchema = z.int().min(1).max(36_500).nullable();

export const retentionSchema = z.object({
  trace_days: daysSchema.describe(
    "Days after a call's end until its runs' traces are deleted. Also for test runs and the log of webhooks. Null keeps them.",
  ),
  transcript_days: daysSchema.describe(
    "Days after a call's end until its transcript is deleted. Null keeps it.",
  ),
});
export type Retention = z.output<typeof retentionSchema>;

export const auditEntrySchema = z.object({
  id: z.string(),
  action: z.string().describe("The procedure, such as `tools.publish` or `secrets.put`."),
  target: jsonObjectSchema.describe(
    "Its `id`, `name`, `version`, `role` and the like. Never a secret's value.",
  ),
  actor: z
    .object({
      type: z.enum(["key", "member", "operator"]),
      id: z.string().nullable(),
      name: z.string().nullable(),
    })
    .describe("Who did it."),
  created_at: z.string(),
});
export type AuditEntry = z.output<typeof auditEntrySchema>;
