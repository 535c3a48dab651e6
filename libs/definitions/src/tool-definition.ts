import { z } from "zod";
import { identifierSchema, jsonObjectSchema } from "./common-schemas.ts";
import { MAX_BRANCH_DEPTH, MAX_OPERATIONS } from "./limits.ts";
import { hasResult, traitsOf } from "./operations/operation-traits.ts";
import { operationSchema, type Operation } from "./operations/operation.ts";
import { walkOperations } from "./operations/walk-operations.ts";

function checkTreeShape(operations: Operation[], context: z.RefinementCtx): void {
  let count = 0;
  for (const { operation, path, isLast } of walkOperations(operations)) {
    const refuse = (message: string, ...field: string[]): void =>
      context.addIssue({ code: "custom", path: [...path, ...field], message });
    if (++count > MAX_OPERATIONS) return refuse(`A tool has at most ${MAX_OPERATIONS} operations.`);
    if ((path.length - 1) / 2 > MAX_BRANCH_DEPTH)
      return refuse(`Branches nest at most ${MAX_BRANCH_DEPTH} deep.`);
    if (traitsOf(operation).endsRun && !isLast)
      refuse(`'${operation.kind}' ends the run, so nothing may follow it in its list.`);
    if (hasResult(operation) && operation.background_execution && operation.publish_fields.length > 0) {
      refuse("A background operation has no result, so it cannot have publish_fields.", "publish_fields");
    }
  }
}

const fields = {
  name: identifierSchema.describe("What the model calls. Unique in the workspace."),
  description: z.string().describe("Tells the model when to call the tool."),
  json_schema: jsonObjectSchema.describe("The arguments, as JSON Schema 2020-12. `{}` means none."),
  operations: z
    .array(operationSchema)
    .superRefine(checkTreeShape, { when: (payload) => payload.issues.length === 0 })
    .describe("The tree, run in order."),
  silent: z.boolean().describe("Tells the model nothing after a successful run."),
  once: z.boolean().describe("Within a call, a repeat of a run that wrote something sends nothing."),
  disable_interruptions: z
    .boolean()
    .describe("On a voice call, the caller cannot cut in while the tool runs."),
};

export const toolDefinitionSchema = z.strictObject({
  name: fields.name,
  description: fields.description.default(""),
  json_schema: fields.json_schema.default({}),
  operations: fields.operations.default([]),
  silent: fields.silent.default(false),
  once: fields.once.default(false),
  disable_interruptions: fields.disable_interruptions.default(false),
});
export type ToolDefinition = z.output<typeof toolDefinitionSchema>;
export type ToolDefinitionInput = z.input<typeof toolDefinitionSchema>;

/** Has no defaults, so that a field which is not sent stays as it is. */
export const toolPatchSchema = z.strictObject(fields).partial();
