import { z } from "zod";
import { batchSchema } from "./batch.ts";
import { channelSchema } from "./call.ts";
import { jsonObjectSchema, pageInputSchema } from "./common-schemas.ts";
import { contactChangeSchema } from "./contact.ts";
import { ERROR_TYPES } from "./run.ts";

export const EVENT_TYPES = [
  "call.started",
  "call.ended",
  "run.failed",
  "model.failed",
  "contact.updated",
  "batch.completed",
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

const callFields = {
  call_id: z.string(),
  channel: channelSchema,
  agent_id: z.string(),
  contact_key: z.string(),
};

function event<Type extends EventType, Data extends z.ZodRawShape>(type: Type, data: Data) {
  return z.object({ type: z.literal(type), timestamp: z.string(), data: z.object(data) });
}

export const webhookEventSchema = z
  .discriminatedUnion("type", [
    event("call.started", callFields),
    event("call.ended", { ...callFields, close_reason: z.string(), userdata: jsonObjectSchema }),
    event("run.failed", {
      ...callFields,
      run_id: z.string(),
      tool_name: z.string(),
      error: z.string(),
      error_type: z.enum(ERROR_TYPES),
      background_step: z
        .string()
        .optional()
        .describe("The path of the background step that failed, if it was one."),
    }),
    event("model.failed", {
      ...callFields,
      task: z.enum(["reply", "summary", "speech_to_text", "text_to_speech"]),
      error: z.string(),
    }),
    event("contact.updated", {
      contact_key: z.string(),
      userdata: jsonObjectSchema,
      changes: z.array(contactChangeSchema.omit({ id: true, created_at: true })),
    }),
    event("batch.completed", {
      batch_id: z.string(),
      ...batchSchema.pick({ total: true, outcomes: true }).shape,
    }),
  ])
  .meta({ id: "WebhookEvent" });
export type WebhookEvent = z.output<typeof webhookEventSchema>;
export type NewEvent = {
  [Type in EventType]: Omit<Extract<WebhookEvent, { type: Type }>, "timestamp">;
}[EventType];

const fields = {
  url: z
    .url({ protocol: /^https?$/ })
    .max(2048)
    .regex(/^[\x21-\x7e]+$/, "Percent-encode the URL.")
    .describe(
      "Where events are posted, through the network guard. A user and password in it are sent as Basic authentication.",
    ),
  events: z.array(z.enum(EVENT_TYPES)).min(1).describe("Which events it gets."),
  enabled: z.boolean().describe("While it is off, events are kept for it and not sent."),
};

export const webhookInputSchema = z.strictObject({
  url: fields.url,
  events: fields.events.default([...EVENT_TYPES]),
  enabled: fields.enabled.default(true),
});
export type WebhookInput = z.output<typeof webhookInputSchema>;
export const webhookPatchSchema = z.strictObject(fields).partial();

export const webhookSchema = z
  .object({ id: z.string(), ...fields, created_at: z.string() })
  .meta({ id: "Webhook" });
export type Webhook = z.output<typeof webhookSchema>;

export const createdWebhookSchema = webhookSchema.extend({
  secret: z.string().describe("Signs its events. Shown only this once."),
});

export const deliveryAttemptSchema = z.object({
  at: z.string(),
  status: z.int().nullable().describe("Null if there was no answer."),
  error: z.string().nullable(),
  duration_ms: z.number(),
});
export type DeliveryAttempt = z.output<typeof deliveryAttemptSchema>;

const deliveryStatusSchema = z.enum(["pending", "delivered", "failed"]);

export const deliverySchema = z
  .object({
    id: z.string().describe("Sent as `webhook-id`, the same on every try."),
    status: deliveryStatusSchema,
    event: webhookEventSchema,
    attempts: z.array(deliveryAttemptSchema).describe("The latest 20, oldest first."),
    due_at: z.string().nullable().describe("When it is tried next."),
  })
  .meta({ id: "Delivery" });
export type Delivery = z.output<typeof deliverySchema>;

export const deliveryFilterSchema = pageInputSchema.extend({ status: deliveryStatusSchema.optional() });
export type DeliveryFilter = z.output<typeof deliveryFilterSchema>;
