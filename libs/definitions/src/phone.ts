import { z } from "zod";
import { callStartSchema } from "./call.ts";
import { idSchema, phoneNumberSchema, secretTokenSchema, writeModeSchema } from "./common-schemas.ts";

export const phoneAccountInputSchema = z.strictObject({
  account_sid: z
    .string()
    .regex(/^AC[0-9a-f]{32}$/i, "A Twilio account SID is AC and 32 hexadecimal digits.")
    .describe("From Twilio's console."),
  auth_token: secretTokenSchema.describe("A `{{secrets.NAME}}` token for the account's auth token."),
  api_url: z
    .url({ protocol: /^https?$/ })
    .max(256)
    .regex(/^[^@]*$/, "Leave the user and password out: the account's SID and token are sent.")
    .default("https://api.twilio.com")
    .describe("Another Twilio region's API."),
});
export type PhoneAccountInput = z.output<typeof phoneAccountInputSchema>;

export const phoneAccountSchema = z
  .object({
    id: z.string(),
    account_sid: z.string(),
    auth_token: z.string(),
    api_url: z.string(),
    created_at: z.string(),
  })
  .meta({ id: "PhoneAccount" });
export type PhoneAccount = z.output<typeof phoneAccountSchema>;

export const numberInputSchema = z.strictObject({
  number: phoneNumberSchema.describe("A number of the account, in E.164."),
  account_id: idSchema,
  agent_id: idSchema
    .nullable()
    .default(null)
    .describe("The agent that answers. Without one, the number only places calls."),
  configure_carrier: z
    .boolean()
    .default(true)
    .describe("With an agent: points the number's webhooks at this server, in place of those it has."),
  mode: writeModeSchema
    .default("add_or_change")
    .describe("`add` is a 409 if the workspace has the number, and `change` a 404 if it does not."),
});
export type NumberInput = z.output<typeof numberInputSchema>;

export const numberSchema = z
  .object({
    id: z.string(),
    number: z.string(),
    account_id: z.string(),
    agent_id: z.string().nullable(),
    voice_url: z.string().describe("Twilio's webhook for a call that comes in."),
    status_url: z.string().describe("Twilio's webhook for changes of a call's status."),
    created_at: z.string(),
  })
  .meta({ id: "PhoneNumber" });
export type PhoneNumber = z.output<typeof numberSchema>;

export const outboundCallSchema = callStartSchema.extend({
  to: phoneNumberSchema.describe("Whom to call. Also the default `contact_key`."),
  from: phoneNumberSchema.describe("One of the workspace's numbers."),
});
export type OutboundCall = z.output<typeof outboundCallSchema>;
