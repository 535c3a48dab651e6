import { z } from "zod";
import { idSchema, plainTextSchema } from "../common-schemas.ts";
import { findingSchema } from "../patchbay-error.ts";

export const timestampSchema = z.string().meta({ format: "date-time" });

export const byIdSchema = z.strictObject({ id: idSchema });

export const deletedSchema = z.object({ id: z.string(), deleted: z.literal(true) });

export const versionNumberSchema = z.int32().min(1);

export const revisionSchema = z
  .int32()
  .min(1)
  .describe("The `revision` that you last read. If the draft has been saved since, the answer is a 409.");

/** What tools and agents have in common: one draft, and numbered versions of which one is live. */
export const draftStateSchema = z.object({
  id: z.string(),
  revision: z.int().describe("Grows with every save of the draft."),
  published_version: z.int().nullable().describe("The live version."),
  has_unpublished_changes: z.boolean().describe("Whether the draft differs from the live version."),
  created_at: timestampSchema,
  updated_at: timestampSchema,
});
export type DraftState = z.output<typeof draftStateSchema>;

export const versionSummarySchema = z.object({
  version: z.int(),
  changelog: z.string().nullable(),
  live: z.boolean(),
  created_at: timestampSchema,
});
export type VersionSummary = z.output<typeof versionSummarySchema>;

export const publishInputSchema = byIdSchema.extend({
  changelog: plainTextSchema.max(10_000).optional().describe("What changed, for whoever reads the history."),
  revision: revisionSchema.optional(),
});
export type PublishInput = z.output<typeof publishInputSchema>;

export const publicationSchema = z.object({
  version: z.int(),
  unchanged: z.boolean().describe("Whether this was the live version already, so that none was made."),
  warnings: z.array(findingSchema),
});
export type Publication = z.output<typeof publicationSchema>;
