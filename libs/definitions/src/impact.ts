import { z } from "zod";
import { agentDefinitionSchema } from "./agent-definition.ts";
import { idSchema } from "./common-schemas.ts";
import { versionNumberSchema } from "./resources/resource-fields.ts";
import { secretPatchSchema } from "./resources/secret-resource.ts";
import { toolDefinitionSchema } from "./tool-definition.ts";

const MAX_PLANNED_CHANGES = 5000;
const IN_PLACE_OF_DRAFT = "In place of the draft. With it, an `id` that does not exist stands for a new one.";

/** Each action is named as the procedure that makes the change, and has that procedure's input. */
export const plannedChangeSchema = z.discriminatedUnion("action", [
  z.strictObject({
    action: z.literal("tools.publish"),
    id: idSchema,
    definition: toolDefinitionSchema.optional().describe(IN_PLACE_OF_DRAFT),
  }),
  z.strictObject({
    action: z.literal("agents.publish"),
    id: idSchema,
    definition: agentDefinitionSchema.optional().describe(IN_PLACE_OF_DRAFT),
  }),
  z.strictObject({ action: z.literal("agents.updatePin"), id: idSchema, tool_id: idSchema }),
  z.strictObject({
    action: z.enum(["tools.rollback", "agents.rollback"]),
    id: idSchema,
    version: versionNumberSchema,
  }),
  z.strictObject({
    action: z.enum(["tools.delete", "agents.delete", "numbers.delete", "phoneAccounts.delete"]),
    id: idSchema,
  }),
  z.strictObject({ action: z.literal("secrets.update"), ...secretPatchSchema.shape }),
  z.strictObject({ action: z.literal("secrets.delete"), name: idSchema }),
]);
export type PlannedChange = z.output<typeof plannedChangeSchema>;

export const impactInputSchema = z.strictObject({
  changes: z.array(plannedChangeSchema).max(MAX_PLANNED_CHANGES).describe("Taken together, in this order."),
});

export const livePartSchema = z.object({
  type: z.enum(["tool", "agent", "handoff", "number", "batch", "phone_account"]),
  id: z.string().describe("For a handoff, that of the agent that makes it."),
  name: z.string(),
  message: z.string().describe("Why it is listed, for people."),
});
export type LivePart = z.output<typeof livePartSchema>;

export const dependentSchema = livePartSchema.extend({
  effect: z
    .enum(["fails", "may_fail", "changes", "stays"])
    .describe("`may_fail` if only a run can tell. `stays` if calls go on as they do now."),
});
export type Dependent = z.output<typeof dependentSchema>;

export const impactSchema = z.object({
  dependents: z.array(dependentSchema).describe("Each once, the worst effect first."),
  refusal: z.string().nullable().describe("Why the changes would be refused for the sake of what fails."),
});
export type Impact = z.output<typeof impactSchema>;
