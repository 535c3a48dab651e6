import { z } from "zod";
import {
  idSchema,
  pageInputSchema,
  phoneNumberSchema,
  plainTextSchema,
  timezoneSchema,
} from "./common-schemas.ts";
import { MAX_RECIPIENTS } from "./limits.ts";
import { findingSchema } from "./patchbay-error.ts";

const timeOfDaySchema = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d$|^24:00$/, "Use HH:MM on a 24-hour clock.");

export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;

export const callingHoursSchema = z
  .strictObject({
    timezone: timezoneSchema.describe("An IANA time zone."),
    start: timeOfDaySchema.describe("The first minute in which a call may be placed."),
    end: timeOfDaySchema.describe("The first minute in which none may."),
    days: z
      .array(z.enum(WEEKDAYS))
      .min(1)
      .default([...WEEKDAYS]),
  })
  .refine(({ start, end }) => start < end, { path: ["end"], message: "Must be later than start." });
export type CallingHours = z.output<typeof callingHoursSchema>;

export const pacingSchema = z.object({
  concurrency: z.int().min(1).max(100).default(5).describe("How many calls at once."),
  calling_hours: callingHoursSchema
    .nullable()
    .default(null)
    .describe("Without them, calls are placed at any time."),
  max_attempts: z
    .int()
    .min(1)
    .max(5)
    .default(1)
    .describe("Tries in all for someone who does not answer or is busy."),
  retry_after: z
    .number()
    .min(0)
    .max(7 * 86_400)
    .default(1800)
    .describe("Seconds between those tries."),
});
export type Pacing = z.output<typeof pacingSchema>;

export const recipientSourceSchema = z.strictObject({
  recipients: z
    .array(
      z.strictObject({
        to: z.string(),
        contact_key: z.string().optional(),
        userdata: z.record(z.string(), z.string()).optional(),
      }),
    )
    .max(MAX_RECIPIENTS, `A batch has at most ${MAX_RECIPIENTS} recipients.`)
    .optional()
    .describe("`{to, contact_key?, userdata?}`. The values of `userdata` are strings."),
  csv: z.string().optional().describe("The text of a CSV file, in place of `recipients`."),
  default_country: z
    .string()
    .regex(/^[A-Za-z]{2}$/, "Use two letters, such as GB.")
    .optional()
    .describe("For numbers that have no country code."),
  allow_repeats: z
    .boolean()
    .optional()
    .describe("Lets rows that differ have the same number, such as a family's. It is called once for each."),
});
export type RecipientSource = z.output<typeof recipientSourceSchema>;

export const batchInputSchema = z.strictObject({
  name: plainTextSchema.max(128).default(""),
  agent_id: idSchema.describe("Each call takes its live version."),
  from: phoneNumberSchema.describe("One of the workspace's numbers."),
  vars: z.record(z.string(), z.string()).default({}).describe("For every call."),
  ...recipientSourceSchema.shape,
  ...pacingSchema.shape,
});
export type BatchInput = z.output<typeof batchInputSchema>;

export const newRecipientSchema = z.object({
  to: z.string(),
  contact_key: z.string(),
  userdata: z.record(z.string(), z.string()),
});
export type NewRecipient = z.output<typeof newRecipientSchema>;

export const recipientsPreviewSchema = z.object({
  total: z.int(),
  first: z.array(newRecipientSchema).describe("The first 20, as they would be called."),
  problems: z.array(findingSchema).describe("The first 100. A batch with any is refused."),
});

export const OUTCOMES = ["completed", "no_answer", "busy", "failed", "unknown", "cancelled"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const CSV_DELIMITERS = [",", ";", "\t", "|"] as const;
export const csvDelimiterSchema = z.enum(CSV_DELIMITERS);
export type CsvDelimiter = z.output<typeof csvDelimiterSchema>;

export const batchSchema = pacingSchema
  .extend({
    id: z.string(),
    name: z.string(),
    agent_id: z.string(),
    from: z.string(),
    vars: z.record(z.string(), z.string()),
    delimiter: csvDelimiterSchema.describe("What separated its list's cells, and so separates its results'."),
    status: z.enum(["running", "paused", "cancelled", "completed"]),
    error: z.string().nullable().describe("Why the batch paused itself."),
    total: z.int(),
    waiting: z.int(),
    calling: z.int(),
    outcomes: z.record(z.enum(OUTCOMES), z.int()).describe("How many recipients have each final outcome."),
    created_at: z.string(),
  })
  .meta({ id: "Batch" });
export type Batch = z.output<typeof batchSchema>;

export const recipientSchema = newRecipientSchema.extend({
  position: z.int().describe("From 1, in the order given."),
  status: z.enum(["waiting", "calling", ...OUTCOMES]),
  attempts: z.int(),
  call_id: z.string().nullable().describe("Of the latest attempt."),
  summary: z.string().nullable(),
});
export type Recipient = z.output<typeof recipientSchema>;

export const recipientFilterSchema = pageInputSchema.extend({
  status: recipientSchema.shape.status.optional(),
});
export type RecipientFilter = z.output<typeof recipientFilterSchema>;
