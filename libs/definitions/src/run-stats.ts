import { z } from "zod";
import { runFilterSchema, startFilterSchema } from "./call.ts";
import { idSchema } from "./common-schemas.ts";
import { contactKeySchema } from "./userdata.ts";

export const runSearchSchema = runFilterSchema.extend({
  tool_id: idSchema.optional().describe("A tool, even a deleted one, or the agent that `handoffs` lead to."),
  contact_key: contactKeySchema
    .optional()
    .describe("Runs in this person's calls, and test runs with their key."),
  kind: z.enum(["live", "test"]).optional().describe("Runs in a call, or test runs."),
  ...startFilterSchema.shape,
  min_duration_ms: z.number().min(0).optional(),
});
export type RunSearch = z.output<typeof runSearchSchema>;

export const statsRangeSchema = z.enum(["24h", "7d", "30d"]);
export type StatsRange = z.output<typeof statsRangeSchema>;

export const statsInputSchema = z.strictObject({
  range: statsRangeSchema.default("24h").describe("`24h` is by the hour, the others by the UTC day."),
});

const spanSchema = z.object({ since: z.string(), until: z.string() });
export type Span = z.output<typeof spanSchema>;

export const runStatsInputSchema = statsInputSchema.extend({ tool_id: idSchema.optional() });
export type RunStatsInput = z.output<typeof runStatsInputSchema>;

const figuresSchema = z.object({
  runs: z.int(),
  failures: z.int(),
  p50_ms: z.number().nullable().describe("Within 5%. Null if no run has a duration."),
  p95_ms: z.number().nullable(),
});
export type RunFigures = z.output<typeof figuresSchema>;

const periodSchema = figuresSchema.extend(spanSchema.shape);
export type RunPeriod = z.output<typeof periodSchema>;

export const runStatsSchema = z.object({
  total: periodSchema,
  periods: z.array(periodSchema).describe("Oldest first, with no gaps."),
  tools: z
    .array(
      figuresSchema.extend({
        id: z.string(),
        kind: z.enum(["tool", "handoff"]).describe("For `handoff`, `id` and `name` are the target agent's."),
        name: z.string().nullable().describe("Null once deleted."),
        run_name: z.string().describe("The `tool_name` of its newest run."),
      }),
    )
    .describe("Busiest first."),
});
export type RunStats = z.output<typeof runStatsSchema>;

const callPeriodSchema = spanSchema.extend({
  model_failures: z.int().describe("The calls that started in it, and in which a model failed."),
});

export const callStatsSchema = z.object({
  total: callPeriodSchema,
  periods: z.array(callPeriodSchema).describe("Oldest first, with no gaps."),
});
export type CallStats = z.output<typeof callStatsSchema>;

/** Durations are counted in bands: band `n` starts at this to the power of `n` milliseconds. */
export const LATENCY_BAND_RATIO = 1.1;
