import { z } from "zod";
import { runFilterSchema } from "./call.ts";
import { idSchema } from "./common-schemas.ts";

const instantSchema = z.iso.datetime({ offset: true });

export const runSearchSchema = runFilterSchema.extend({
  tool_id: idSchema.optional(),
  kind: z.enum(["live", "test"]).optional().describe("Runs in a call, or test runs."),
  since: instantSchema.optional().describe("Only runs that started at or after this."),
  until: instantSchema.optional().describe("Only runs that started before this."),
  min_duration_ms: z.number().min(0).optional(),
});
export type RunSearch = z.output<typeof runSearchSchema>;

export const statsRangeSchema = z.enum(["24h", "7d", "30d"]);

export const runStatsInputSchema = z.strictObject({
  range: statsRangeSchema.default("24h").describe("`24h` is by the hour, the others by the UTC day."),
  tool_id: idSchema.optional(),
});
export type RunStatsInput = z.output<typeof runStatsInputSchema>;

const figuresSchema = z.object({
  runs: z.int(),
  failures: z.int(),
  p50_ms: z.number().nullable().describe("Within 5%. Null if no run has a duration."),
  p95_ms: z.number().nullable(),
});
export type RunFigures = z.output<typeof figuresSchema>;

const periodSchema = figuresSchema.extend({ since: z.string(), until: z.string() });
export type RunPeriod = z.output<typeof periodSchema>;

export const runStatsSchema = z.object({
  total: periodSchema,
  periods: z.array(periodSchema).describe("Oldest first, with no gaps."),
  tools: z
    .array(
      figuresSchema.extend({ id: z.string(), name: z.string().nullable().describe("Null once deleted.") }),
    )
    .describe("Busiest first."),
});
export type RunStats = z.output<typeof runStatsSchema>;

/** Durations are counted in bands: band `n` starts at this to the power of `n` milliseconds. */
export const LATENCY_BAND_RATIO = 1.1;
