import type { OperationInput, SystemVar, TokenRoot, ToolDefinitionInput } from "../generated/types.ts";
import type { JsonObject } from "../json-value.ts";
import type { CheckedOperations } from "./checked-tokens.ts";

/** A schema of zod 4.2 or later, or of any other library that implements Standard JSON Schema. */
export interface StandardJsonSchema<Input = unknown> {
  readonly "~standard": {
    readonly types?: { readonly input: Input } | undefined;
    readonly jsonSchema: {
      readonly input: (options: { target: "draft-2020-12" }) => Record<string, unknown>;
    };
  };
}

type KeysOf<Value> = Value extends unknown ? keyof Value & string : never;

type ArgumentNames<Schema> =
  Schema extends StandardJsonSchema<infer Input>
    ? unknown extends Input
      ? string
      : KeysOf<Input>
    : [keyof Schema & ("allOf" | "anyOf" | "oneOf" | "then" | "else" | "$ref")] extends [never]
      ? Schema extends { properties: infer Properties }
        ? KeysOf<Properties>
        : never
      : string;

type Handoff = Extract<OperationInput, { kind: "handoff" }>;
type WithAuthoredLists<Operation> = {
  [Field in keyof Operation]: Operation[Field] extends OperationInput[] | undefined
    ? AuthoredOperation[]
    : Operation[Field];
};

/** As in the API, but a handoff may give its agent's name, which `patchbay push` looks up. */
export type AuthoredOperation =
  | WithAuthoredLists<Exclude<OperationInput, Handoff>>
  | (Omit<Handoff, "config"> & { config: Handoff["config"] & { target_agent?: string } });

export interface ToolOptions<Schema, Operations> extends Omit<
  ToolDefinitionInput,
  "json_schema" | "operations"
> {
  /** What the model must pass: a zod object or a JSON Schema. */
  arguments?: Schema;
  /** The tree, run in order. */
  operations: Operations &
    NoInfer<
      CheckedOperations<Operations, { roots: TokenRoot; args: ArgumentNames<Schema>; system_vars: SystemVar }>
    >;
}

/** A plain definition, for `tools.create` or `patchbay push`, whose `{{tokens}}` the compiler has checked. */
export function defineTool<
  const Operations extends AuthoredOperation[],
  const Schema extends StandardJsonSchema | JsonObject = Record<never, never>,
>({ arguments: schema, ...tool }: ToolOptions<Schema, Operations>): ToolDefinitionInput {
  return schema ? { ...tool, json_schema: toJsonSchema(schema) } : tool;
}

function toJsonSchema(schema: StandardJsonSchema | JsonObject): JsonObject {
  if (!("~standard" in schema)) return schema;
  const { jsonSchema } = (schema as StandardJsonSchema)["~standard"];
  if (!jsonSchema)
    throw new TypeError(
      "This schema cannot describe itself as JSON Schema. Use zod 4.2 or later, or pass a JSON Schema.",
    );
  const { $schema: _, ...described } = jsonSchema.input({ target: "draft-2020-12" });
  return described as JsonObject;
}
