import { z } from "zod";
import { agentDefinitionSchema } from "../agent-definition.ts";
import { draftStateSchema, versionSummarySchema } from "./resource-fields.ts";

export const pinSchema = z.object({
  tool_id: z.string(),
  name: z.string().describe("The tool's name; once it is deleted, the one that this version has."),
  version: z.int().describe("The version of the tool that new calls run."),
  published_version: z.int().nullable().describe("The tool's own live version; null once it is deleted."),
  behind: z.boolean().describe("Whether publishing the agent again would change this pin."),
});
export type Pin = z.output<typeof pinSchema>;

export const agentSchema = draftStateSchema.extend({
  ...agentDefinitionSchema.shape,
  pins: z.array(pinSchema).describe("The tool versions of the live version."),
});
export type Agent = z.output<typeof agentSchema>;

export const agentVersionSchema = versionSummarySchema.extend({
  definition: agentDefinitionSchema,
  pins: z.record(z.string(), z.int()).describe("The version of each tool, by tool id."),
});
