import { z } from "zod";
import { jsonObjectSchema, jsonValueSchema, timezoneSchema } from "./common-schemas.ts";
import { CHILD_FIELDS, type OutputKind } from "./operations/operation-traits.ts";
import { OPERATION_KINDS, type OperationOf } from "./operations/operation.ts";
import { contactKeySchema, userdataSchema } from "./userdata.ts";

export const ERROR_TYPES = [
  "invalid_arguments",
  "tool_config",
  "tool_auth",
  "endpoint_error",
  "endpoint_unreachable",
  "timeout",
  "code_error",
  "refused",
  "platform",
] as const;
export type ErrorType = (typeof ERROR_TYPES)[number];

export const offeredToolSchema = z
  .object({
    name: z.string(),
    description: z.string(),
    parameters: jsonObjectSchema.describe("A JSON Schema."),
  })
  .meta({ id: "OfferedTool" });
export type OfferedTool = z.output<typeof offeredToolSchema>;

/** What an `external` call's own agent needs in order to go on as the agent that took over. */
export interface HandoffArrival {
  agent_id: string;
  prompt: string;
  greeting: string;
  tools: OfferedTool[];
}

/** Something that a tree asks of its call: the operation's kind and its resolved config. */
export type Output = {
  [Kind in OutputKind]: { kind: Kind } & (Kind extends "end_call" ? object : OperationOf<Kind>["config"]) &
    (Kind extends "handoff" ? Partial<HandoffArrival> : object);
}[OutputKind];
export type OutputOf<Kind extends OutputKind> = Extract<Output, { kind: Kind }>;

export const outputSchema = z.looseObject({ kind: z.string() }).meta({
  id: "Output",
  description: "An operation's `kind` with its resolved `config`.",
}) as unknown as z.ZodType<Output, Output>;

const tracedBodyFields = {
  headers: z.record(z.string(), z.string()),
  body_cut: z.literal(true).optional().describe("The body is only the start of the text."),
};

const networkFailureSchema = z.strictObject({
  kind: z.enum([
    "invalid_url",
    "unresolved",
    "forbidden",
    "unreachable",
    "timeout",
    "too_large",
    "unreadable",
  ]),
  message: z.string(),
  sent: z.boolean().optional().describe("The request may have reached the endpoint."),
  status: z.int().optional().describe("If the status line had arrived."),
});

const hostErrorSchema = z.strictObject({ type: z.enum(ERROR_TYPES), message: z.string() });

export const exchangeSchema = z.object({
  request: z
    .object({ method: z.string(), url: z.string(), body: z.string().nullable(), ...tracedBodyFields })
    .describe("As sent, less its secrets."),
  response: z
    .object({
      status: z.int(),
      body: jsonValueSchema.describe("Parsed if it is JSON; otherwise its text."),
      not_json: z.literal(true).optional().describe("The body is the answer's text."),
      ...tracedBodyFields,
    })
    .optional(),
  failure: networkFailureSchema.optional().describe("Why there is no response."),
  timings: z.object({ connect_ms: z.number(), wait_ms: z.number(), download_ms: z.number() }).optional(),
});
export type Exchange = z.output<typeof exchangeSchema>;

export const stepDetailSchema = exchangeSchema.partial().extend({
  exchanges: z
    .array(exchangeSchema)
    .optional()
    .describe("Earlier tries and redirects of `http`, or the requests of `code`."),
  console: z
    .array(z.object({ level: z.string(), text: z.string() }))
    .optional()
    .describe("What a script logged."),
  value: jsonValueSchema
    .optional()
    .describe("The resolved config of an output, the operands of `if`, or a result."),
  answer: z
    .object({ body: jsonValueSchema, body_cut: tracedBodyFields.body_cut })
    .optional()
    .describe("What the page answered to `frontend_rpc`."),
  host_error: hostErrorSchema
    .optional()
    .describe("A failure of the call, of OAuth's token request or of a script's deadline."),
  branch: z.enum(CHILD_FIELDS).optional(),
});
export type StepDetail = z.output<typeof stepDetailSchema>;

export const stepSchema = z
  .object({
    path: z.string().describe("The operation's place in the tree, such as `2.else.0`."),
    kind: z.enum(OPERATION_KINDS),
    status: z.enum(["ok", "failed", "running", "simulated"]),
    duration_ms: z.number(),
    detail: stepDetailSchema,
    published: z.object({ tooldata: jsonObjectSchema.optional(), userdata: jsonObjectSchema.optional() }),
    error: z.string().nullable(),
  })
  .meta({ id: "Step" });
export type Step = z.output<typeof stepSchema>;

/** What whoever asked for a live run gets back. */
export const runResultSchema = z.object({
  id: z.string(),
  ok: z.boolean(),
  error: z.string().nullable(),
  error_type: z.enum(ERROR_TYPES).nullable(),
  llm_response: z.string().nullable().describe("Exactly what the model gets."),
  outputs: z.array(outputSchema).describe("What the tree asked of the call, in order."),
  userdata: jsonObjectSchema.describe("The call's userdata after the run."),
  repeat_of: z.string().nullable().describe("The run whose result this one got, without acting itself."),
});
export type RunResult = z.output<typeof runResultSchema>;

export const runInputSchema = z.object({
  arguments: jsonValueSchema,
  userdata: jsonObjectSchema.describe("The keys that the tree reads, as they were at its start."),
  vars: z.record(z.string(), z.string()),
  system_vars: z.record(z.string(), z.string()),
  timezone: z.string(),
  started_at: z.string(),
});
export type RunInput = z.output<typeof runInputSchema>;

export const traceSchema = runResultSchema.extend({
  hint: z.string().nullable().describe("What to do about the error."),
  duration_ms: z.number(),
  acted: z.boolean().describe("A write succeeded, or its outcome is unknown."),
  input: runInputSchema.nullable().describe("Null if the run has left no trace of its own."),
  tooldata: jsonObjectSchema,
  steps: z.array(stepSchema).describe("One for each operation that was reached."),
});
export type Trace = z.output<typeof traceSchema>;

export const argumentsSchema = jsonValueSchema.optional().describe("An object, or its JSON text.");

export const phoneVarsSchema = z.strictObject({
  human_phone_number: z.string().max(256).optional(),
  agent_phone_number: z.string().max(256).optional(),
  direction: z.enum(["inbound", "outbound"]).optional(),
});

export const mockSchema = z.strictObject({
  path: z.string().describe("The path of a step, as in a trace."),
  status: z.int().min(200).max(599).default(200),
  headers: z.record(z.string(), z.string()).default({}),
  body: jsonValueSchema.optional().describe("A string is the raw answer; any other value is sent as JSON."),
  failure: networkFailureSchema
    .optional()
    .describe("In place of an answer: a timeout or a broken connection."),
  error: hostErrorSchema.optional().describe("Fails an operation on the call, or OAuth's token request."),
  kind: z
    .enum(OPERATION_KINDS)
    .optional()
    .describe("With this, the mock follows its step when an edit moves it."),
  url: z.string().optional().describe("The request that it was recorded for."),
  step_digest: z
    .string()
    .optional()
    .describe("Of the step that it was recorded for. The mock answers that step, wherever it is moved."),
});
export type Mock = z.output<typeof mockSchema>;

export const testRunInputSchema = z.strictObject({
  arguments: argumentsSchema,
  userdata: userdataSchema.optional(),
  vars: z.record(z.string(), z.string()).optional(),
  system_vars: phoneVarsSchema
    .extend({
      call_id: z.string().optional(),
      contact_key: contactKeySchema.optional(),
      run_id: z.string().optional(),
      now: z.string().optional(),
      date: z.string().optional(),
      time: z.string().optional(),
    })
    .optional()
    .describe("Values to use in place of the run's own."),
  timezone: timezoneSchema.optional(),
  mocks: z.array(mockSchema).optional().describe("Answers by step. With this field, nothing is sent."),
});
export type TestRunInput = z.output<typeof testRunInputSchema>;
