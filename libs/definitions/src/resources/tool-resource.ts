import type { z } from "zod";
import { toolDefinitionSchema } from "../tool-definition.ts";
import { draftStateSchema, versionSummarySchema } from "./resource-fields.ts";

export const toolSchema = draftStateSchema.extend(toolDefinitionSchema.shape);
export type Tool = z.output<typeof toolSchema>;

export const toolVersionSchema = versionSummarySchema.extend({ definition: toolDefinitionSchema });
