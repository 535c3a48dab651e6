import { z } from "zod";
import { jsonObjectSchema, jsonValueSchema, plainTextSchema, timezoneSchema } from "./common-schemas.ts";
import { timestampSchema } from "./resources/resource-fields.ts";
import { mockSchema } from "./run.ts";
import { userdataSchema } from "./userdata.ts";

const stringsSchema = z.record(z.string(), z.string());

export const testNameSchema = plainTextSchema
  .trim()
  .min(1)
  .max(200)
  .describe("Unique among the tool's tests.");

export const testOutcomeSchema = z.strictObject({
  error: z.string().nullable().default(null).describe("Why the run fails, or null if it succeeds."),
  requests: z
    .array(
      z.strictObject({
        method: z.string(),
        url: z.string(),
        headers: stringsSchema.default({}),
        body: z.string().nullable().default(null),
      }),
    )
    .default([])
    .describe("Every request, with its secrets masked and without the default headers."),
  outputs: z.array(jsonObjectSchema).default([]).describe("What the tree asks of the call, in order."),
  userdata: jsonObjectSchema.default({}).describe("The keys that the run writes."),
  llm_response: z.string().nullable().default(null).describe("Exactly what the model gets."),
});
export type TestOutcome = z.output<typeof testOutcomeSchema>;

export const testCaseSchema = z.strictObject({
  name: testNameSchema,
  input: z
    .strictObject({
      arguments: jsonValueSchema.default({}),
      userdata: userdataSchema.default({}),
      vars: stringsSchema.default({}),
      system_vars: z.record(z.string(), plainTextSchema).default({}),
      timezone: timezoneSchema.default("UTC"),
      started_at: z.iso.datetime({ offset: true }).default("2000-01-01T00:00:00.000Z"),
    })
    .prefault({})
    .describe("What the run is given, and when it starts."),
  mocks: z.array(mockSchema).max(1000).default([]).describe("What the world answers."),
  expected: testOutcomeSchema.describe("What a replay must give."),
});
export type TestCase = z.output<typeof testCaseSchema>;

export const savedTestSummarySchema = z.object({
  id: z.string(),
  tool_id: z.string(),
  name: z.string(),
  run_id: z.string().nullable().describe("The run that it was saved from."),
  created_at: timestampSchema,
});
export type SavedTestSummary = z.output<typeof savedTestSummarySchema>;

export const savedTestSchema = savedTestSummarySchema.extend(testCaseSchema.shape);
export type SavedTest = z.output<typeof savedTestSchema>;

const expectedErrorSchema = z
  .string()
  .nullable()
  .describe("The failure that it expects, or null if it expects success.");

export const newSavedTestSchema = savedTestSummarySchema.extend({
  expected_error: expectedErrorSchema,
  adjusted: z.array(z.string()).describe("The expected values that come from a replay and not from the run."),
});
export type NewSavedTest = z.output<typeof newSavedTestSchema>;

export const testDifferenceSchema = z.object({
  path: z.string().describe("Such as `requests.0.body.amount`. JSON text is compared as JSON."),
  expected: jsonValueSchema.optional().describe("Absent if nothing was expected there."),
  actual: jsonValueSchema.optional().describe("Absent if the replay has nothing there."),
});
export type TestDifference = z.output<typeof testDifferenceSchema>;

export const testResultSchema = z.object({
  test_id: z.string(),
  name: z.string(),
  passed: z.boolean(),
  expected_error: expectedErrorSchema,
  differences: z.array(testDifferenceSchema),
  unanswered_step: z.string().nullable().describe("A step with no mock. Such a result cannot be accepted."),
});
export type TestResult = z.output<typeof testResultSchema>;

export const testReportSchema = z.object({
  revision: z.int().describe("Of the draft that was replayed."),
  passed: z.boolean(),
  results: z.array(testResultSchema),
});
export type TestReport = z.output<typeof testReportSchema>;

const MAX_SHOWN_CHARACTERS = 300;

export function describeDifference({ expected, actual }: TestDifference): string {
  const texts = [expected, actual].map((value) => JSON.stringify(value) ?? "nothing");
  const [before = "", after = ""] = texts;
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  // Long texts are shown from just before where they part.
  const start = shared > MAX_SHOWN_CHARACTERS / 2 ? shared - 40 : 0;
  const end = start + MAX_SHOWN_CHARACTERS;
  const show = (text: string): string =>
    `${start > 0 ? "…" : ""}${text.slice(start, end)}${text.length > end ? "…" : ""}`;
  return `expected ${show(before)}, got ${show(after)}`;
}
