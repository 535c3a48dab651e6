import { z } from "zod";
import {
  idSchema,
  phoneNumberSchema,
  secondsSchema,
  templateSchema,
  templateValueSchema,
} from "../common-schemas.ts";
import { httpOperationSchema } from "./http-operation.ts";
import {
  commonFields,
  refuseReservedKey,
  resultFields,
  storeKeySchema,
  storeSchema,
} from "./operation-fields.ts";

export const COMPARISONS = ["eq", "neq", "gt", "gte", "lt", "lte", "exists", "in", "contains"] as const;
export type Comparison = (typeof COMPARISONS)[number];

export const handoffContextSchema = z
  .enum(["transcript", "summary", "none"])
  .default("transcript")
  .describe("What the next agent's model sees of the call so far. The bag is shared in any case.");

const waitForPlayback = z
  .boolean()
  .default(false)
  .describe("On a voice call, holds the tree until the line has been heard.");

type Operations = Operation[];
type OperationInputs = OperationInput[];

/** A field that holds operations. Its type is written out, since it refers to the schemas that use it. */
const childListSchema: z.ZodDefault<z.ZodType<Operations, OperationInputs>> = z
  .array(z.lazy(() => operationSchema))
  .default([]);

export const operationSchemas = {
  http: httpOperationSchema,
  code: z
    .strictObject({
      kind: z.literal("code"),
      config: z.strictObject({
        source_ts: z
          .string()
          .min(1)
          .max(256 * 1024)
          .describe("TypeScript that default-exports `handler(input)`. Not templated."),
        timeout: secondsSchema(10, 30).describe("Seconds."),
      }),
      ...resultFields,
    })
    .describe("Runs TypeScript in a sandbox."),
  frontend_rpc: z
    .strictObject({
      kind: z.literal("frontend_rpc"),
      config: z.strictObject({
        method: z.string().min(1).max(256).describe("The name that the page registered. Not templated."),
        payload: templateValueSchema.default(null).describe("What the handler gets. Templated."),
        timeout: secondsSchema(5, 60).describe("Seconds to wait for the page."),
      }),
      ...resultFields,
    })
    .describe("Calls a handler in the caller's web page."),
  set_variable: z
    .strictObject({
      kind: z.literal("set_variable"),
      config: z
        .strictObject({
          key: storeKeySchema.describe("The key to write."),
          value: templateValueSchema.describe("Templated."),
          store: storeSchema,
        })
        .superRefine(({ store, key }, context) => refuseReservedKey(store, key, context)),
      ...commonFields,
    })
    .describe("Writes a value."),
  say: z
    .strictObject({
      kind: z.literal("say"),
      config: z.strictObject({
        text: templateSchema.describe("The line. Templated."),
        wait_for_playback: waitForPlayback,
      }),
      ...commonFields,
    })
    .describe("Says a line word for word, at once."),
  generate_reply: z
    .strictObject({
      kind: z.literal("generate_reply"),
      config: z.strictObject({
        instructions: templateSchema.describe("What the line should get across. Templated."),
        wait_for_playback: waitForPlayback,
      }),
      ...commonFields,
    })
    .describe("Has the model phrase a line."),
  add_message: z
    .strictObject({
      kind: z.literal("add_message"),
      config: z.strictObject({ text: templateSchema.describe("The message. Templated.") }),
      ...commonFields,
    })
    .describe("Adds a system message to the history. Nothing is said."),
  respond: z
    .strictObject({
      kind: z.literal("respond"),
      config: z.strictObject({ value: templateValueSchema.describe("What the model gets. Templated.") }),
      ...commonFields,
    })
    .describe("Gives the model a value of your own shape."),
  fail: z
    .strictObject({
      kind: z.literal("fail"),
      config: z.strictObject({
        message: templateSchema.describe("The run's error, which the model is told. Templated."),
      }),
      ...commonFields,
    })
    .describe("Fails the run with your own message."),
  handoff: z
    .strictObject({
      kind: z.literal("handoff"),
      config: z
        .strictObject({
          target_agent_id: idSchema.optional().describe("The agent that takes over."),
          agent_name: idSchema.optional().describe("Or its name in the call's `agent_team`."),
          context: handoffContextSchema,
          summary: templateSchema
            .optional()
            .describe("Under `summary`: what the next agent is told. Without it, the model writes one."),
          recent_turns: z
            .int()
            .min(0)
            .max(100)
            .optional()
            .describe("How many of the newest turns the next agent sees word for word."),
          message: templateSchema.optional().describe("A line to say before handing over. Templated."),
        })
        .refine(
          (config) => (config.target_agent_id === undefined) !== (config.agent_name === undefined),
          "Give either target_agent_id or agent_name.",
        ),
      ...commonFields,
    })
    .describe("Hands the call to another agent, and ends the run."),
  transfer: z
    .strictObject({
      kind: z.literal("transfer"),
      config: z.strictObject({
        destination: phoneNumberSchema.describe(
          "An E.164 number. Never templated, so that no caller can choose it.",
        ),
        mode: z
          .literal("cold")
          .default("cold")
          .describe("The agent leaves as soon as the number is dialled."),
        ringing_timeout: secondsSchema(30, 600).describe("Seconds to let it ring."),
        on_failure: z
          .enum(["continue", "end_call"])
          .default("continue")
          .describe("What happens when nobody answers."),
      }),
      ...commonFields,
    })
    .describe("Puts a phone caller through to a person, and ends the run."),
  end_call: z
    .strictObject({ kind: z.literal("end_call"), config: z.strictObject({}).default({}), ...commonFields })
    .describe("Ends the call once pending speech has played, and ends the run."),
  if: z
    .strictObject({
      kind: z.literal("if"),
      config: z
        .strictObject({
          left: templateValueSchema.describe("Templated."),
          op: z.enum(COMPARISONS).describe("How to compare."),
          right: templateValueSchema.optional().describe("Templated. `exists` needs none."),
        })
        .refine(({ op, right }) => op === "exists" || right !== undefined, {
          path: ["right"],
          message: "Required, unless op is 'exists'.",
        }),
      ...commonFields,
      then: childListSchema.describe("Runs when the comparison holds."),
      else: childListSchema.describe("Runs when it does not."),
    })
    .describe("Runs one of two branches."),
};

type KindSchema = (typeof operationSchemas)[keyof typeof operationSchemas];

/** An operation with its defaults filled in. */
export type Operation = z.output<KindSchema>;
/** An operation as an author writes it. */
export type OperationInput = z.input<KindSchema>;
export type OperationKind = Operation["kind"];
export type OperationOf<Kind extends OperationKind> = Extract<Operation, { kind: Kind }>;

export const OPERATION_KINDS = Object.keys(operationSchemas) as [OperationKind, ...OperationKind[]];

export const operationSchema: z.ZodType<Operation, OperationInput> = z
  .discriminatedUnion("kind", Object.values(operationSchemas) as [KindSchema, ...KindSchema[]])
  .meta({ id: "Operation" });
