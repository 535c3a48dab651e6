import { z } from "zod";
import {
  idSchema,
  jsonObjectSchema,
  jsonValueSchema,
  pageInputSchema,
  plainTextSchema,
} from "./common-schemas.ts";
import { RUNS_IN_CALL } from "./limits.ts";
import { argumentsSchema, offeredToolSchema, outputSchema, phoneVarsSchema, traceSchema } from "./run.ts";
import { contactKeySchema, isReservedKey, userdataSchema } from "./userdata.ts";

export const channelSchema = z.enum(["external", "chat", "web", "phone"]);
export type Channel = z.output<typeof channelSchema>;

export const callStatusSchema = z.enum(["pending", "active", "ended"]);
export type CallStatus = z.output<typeof callStatusSchema>;

export const teamMemberSchema = z.strictObject({ name: idSchema, agent_id: idSchema });
export type TeamMember = z.output<typeof teamMemberSchema>;

/** What every request that starts a call has. */
export const callStartSchema = z.strictObject({
  agent_id: idSchema.describe("The agent that takes the call."),
  agent_version: z
    .union([z.int32().positive(), z.literal("draft")])
    .optional()
    .describe("Defaults to the live version."),
  contact_key: contactKeySchema.optional(),
  userdata: userdataSchema.optional().describe("Seeds the bag. These keys win over the contact record's."),
  vars: z.record(z.string(), z.string()).optional().describe("Values for `{{vars.name}}`."),
  agent_team: z
    .array(teamMemberSchema)
    .max(50)
    .refine(
      (team) => new Set(team.map(({ name }) => name)).size === team.length,
      "Two members of the team have the same name.",
    )
    .optional()
    .describe("The agents that a handoff's `agent_name` can refer to."),
});
export const externalCallStartSchema = callStartSchema.extend({ system_vars: phoneVarsSchema.optional() });
export type CallStart = z.output<typeof externalCallStartSchema>;

export const historyLineSchema = z.object({
  role: z.enum(["user", "assistant", "system"]),
  text: z.string(),
});
const rememberedLineSchema = historyLineSchema.extend({
  at: z.string().optional().describe("For a summary: when its call ended."),
});
export type HistoryLine = z.output<typeof rememberedLineSchema>;

export const startedCallSchema = z.object({
  id: z.string(),
  contact_key: z.string(),
  prompt: z.string(),
  greeting: z.string(),
  history: z
    .array(rememberedLineSchema)
    .describe("What the agent's `context` shows of this person's earlier calls."),
  tools: z.array(offeredToolSchema),
  outputs: z.array(outputSchema).describe("What `on_enter` asked of the call."),
  userdata: jsonObjectSchema,
});
export type StartedCall = z.output<typeof startedCallSchema>;

/** An id that the client chooses, to make a request safe to repeat. */
export const clientIdSchema = idSchema.refine(
  (id) => !isReservedKey(id),
  "Ids with this prefix are reserved.",
);

export const liveRunInputSchema = z.strictObject({
  arguments: argumentsSchema,
  tool_call_id: clientIdSchema
    .optional()
    .describe(
      "The same id again returns the same result and sends nothing. With another request it is a 409.",
    ),
});

export const callEndSchema = z.strictObject({
  summary: plainTextSchema.max(16_384).optional().describe("Shown to later calls under `context: summary`."),
  transcript: z.array(historyLineSchema).optional().describe("What was said on an `external` call."),
});
export type CallEnd = z.output<typeof callEndSchema>;

const itemFields = { id: z.string(), created_at: z.string() };

export const itemSchema = z
  .discriminatedUnion("type", [
    historyLineSchema.extend({
      type: z.literal("message"),
      ...itemFields,
      interrupted: z
        .literal(true)
        .optional()
        .describe("The line was cut off; `text` is the part that reached the person."),
      label: z.string().optional().describe("The id that a web call's page gave these words on its socket."),
    }),
    z.object({
      type: z.literal("tool_call"),
      ...itemFields,
      tool_call_id: z.string(),
      name: z.string(),
      arguments: jsonValueSchema,
      provider_data: jsonObjectSchema
        .optional()
        .describe("What the model's provider needs back with this call."),
    }),
    z.object({
      type: z.literal("tool_result"),
      ...itemFields,
      call_item_id: z.string().describe("The `id` of the `tool_call` item that this answers."),
      run_id: z.string().nullable().describe("Null if nothing ran."),
      ok: z.boolean(),
      text: z.string().describe("What the model got."),
    }),
    z.object({
      type: z.literal("handoff"),
      ...itemFields,
      agent_id: z.string(),
      agent_name: z.string(),
      context: z.enum(["transcript", "summary", "none"]),
      summary: z.string().optional(),
      recent_turns: z.int().optional(),
    }),
    z.object({ type: z.literal("error"), ...itemFields, message: z.string() }),
  ])
  .meta({ id: "Item", description: "One entry of a call's transcript." });
export type Item = z.output<typeof itemSchema>;
export type ItemOf<Type extends Item["type"]> = Extract<Item, { type: Type }>;
export type NewItem = { [Type in Item["type"]]: Omit<ItemOf<Type>, "id" | "created_at"> }[Item["type"]];

export const messageInputSchema = z.strictObject({
  text: z.string().regex(/\S/, "A message cannot be empty.").max(32_768).describe("What the person said."),
  message_id: clientIdSchema
    .optional()
    .describe("The same id again returns the same turn. With another text it is a 409."),
});

export const turnSummarySchema = z.object({
  id: z.string(),
  status: z
    .enum(["done", "error"])
    .describe("After `error` the person has had an apology, and the call goes on."),
  usage: z
    .object({ input_tokens: z.int(), output_tokens: z.int() })
    .describe("Over all of the turn's requests to the model."),
  timings: z.object({
    first_token_ms: z.number().nullable().describe("From the message to the first words of the answer."),
    model_ms: z.number(),
    tools_ms: z.number(),
    duration_ms: z.number(),
  }),
});
export type TurnSummary = z.output<typeof turnSummarySchema>;

export const turnSchema = turnSummarySchema
  .extend({ items: z.array(itemSchema).describe("What the turn added to the transcript.") })
  .meta({ id: "Turn" });
export type Turn = z.output<typeof turnSchema>;

export const startedConversationSchema = startedCallSchema
  .pick({ id: true, contact_key: true, greeting: true, userdata: true })
  .extend({
    items: z.array(itemSchema).describe("The transcript so far: the lines of `on_enter`, then the greeting."),
  });
export type StartedConversation = z.output<typeof startedConversationSchema>;

export const runSummarySchema = z.object({
  id: z.string(),
  call_id: z.string().nullable().describe("Null for a test run."),
  tool_call_id: z.string().nullable(),
  tool_id: z.string().describe("For one of an agent's `handoffs`, the id of its target."),
  tool_name: z.string(),
  tool_version: z.int().nullable().describe("Null for a draft, and for one of an agent's `handoffs`."),
  trigger: z.string().describe("`tool_call`, `test` or the name of a hook."),
  status: z.enum(["running", "ok", "failed"]),
  error_type: traceSchema.shape.error_type,
  duration_ms: z.number(),
  created_at: z.string(),
});
export type RunSummary = z.output<typeof runSummarySchema>;

export const runSchema = traceSchema
  .extend({ ...runSummarySchema.shape, userdata: jsonObjectSchema.describe("The keys that the run wrote.") })
  .meta({ id: "Run" });
export type Run = z.output<typeof runSchema>;

/** One of an agent's `handoffs` runs as a tool that has no version, under the id of its target. */
export function isHandoffRun({ tool_version, call_id }: RunSummary): boolean {
  return tool_version === null && call_id !== null;
}

export const callSummarySchema = z.object({
  id: z.string(),
  channel: channelSchema,
  status: callStatusSchema,
  close_reason: z.string().nullable().describe("Why it ended, such as `ended_by_api`, `end_call` or `idle`."),
  contact_key: z.string().nullable().describe("Null once the contact is erased."),
  agent_id: z.string().describe("The agent that the call started with."),
  agent_version: z.int().nullable().describe("Null for a draft."),
  handed_to: z.array(z.string()).describe("The ids of the agents that it was handed to, each once."),
  model_failed: z.boolean().describe("A language or speech model failed in it, or in writing its summary."),
  summary: z.string().nullable(),
  created_at: z.string(),
  ended_at: z.string().nullable(),
});
export type CallSummary = z.output<typeof callSummarySchema>;

export const callSchema = callSummarySchema
  .extend({
    current_agent_id: z.string().describe("The agent that holds the call, after any handoffs."),
    vars: z.record(z.string(), z.string()),
    system_vars: z.record(z.string(), z.string()),
    userdata: jsonObjectSchema.describe("What this call holds, or ended with."),
    contact_userdata: jsonObjectSchema.describe("The person's record now."),
    unloaded_keys: z
      .array(z.string())
      .describe("Keys of the record that did not fit in the bag beside the request's."),
    evicted_keys: z
      .array(z.string())
      .describe(
        "Keys that this call's merge moved from the record to its history, to keep it within its limit.",
      ),
    items: z.array(itemSchema),
    turns: z.array(turnSummarySchema).describe("Those that are over."),
    turn_running: z.boolean().describe("The agent is answering a message, so more items are to come."),
    runs: z.array(runSchema).describe(`The newest ${RUNS_IN_CALL}, oldest first.`),
    runs_cursor: z
      .string()
      .nullable()
      .describe("If there are earlier runs: their `cursor` for `GET /v1/calls/{id}/runs`."),
  })
  .meta({ id: "Call" });
export type Call = z.output<typeof callSchema>;

const instantSchema = z.iso.datetime({ offset: true });

export const startFilterSchema = z.object({
  since: instantSchema.optional().describe("Only those that started at or after this."),
  until: instantSchema.optional().describe("Only those that started before this."),
});
export type StartFilter = z.output<typeof startFilterSchema>;

export const callFilterSchema = pageInputSchema.extend({
  contact_key: contactKeySchema.optional(),
  agent_id: idSchema.optional().describe("Calls that started with this agent, or were handed to it."),
  status: callStatusSchema.optional(),
  channel: channelSchema.optional(),
  model_failed: z.boolean().optional().describe("Calls in which a model failed, or in which none did."),
  ...startFilterSchema.shape,
});
export type CallFilter = z.output<typeof callFilterSchema>;

export const runFilterSchema = pageInputSchema.extend({
  status: z.enum(["ok", "failed", "finished"]).optional().describe("`finished` is either of the others."),
});
