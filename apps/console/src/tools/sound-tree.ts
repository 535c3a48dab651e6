import {
  hasResult,
  mapChildLists,
  traitsOf,
  toolDefinitionSchema,
  type Finding,
  type Operation,
  type ToolDefinition,
} from "@patchbay/definitions";
import { schemaErrors } from "../forms/findings.ts";
import { stepOfFinding } from "./flow/tree-edits.ts";

/**
 * The checks and the completions need a tree that parses, and a draft is often half typed. So each step that does
 * not parse is replaced by one that reads nothing and writes what it wrote.
 */
export function soundTree(tool: ToolDefinition): { operations: Operation[]; errors: Finding[] } {
  const errors = schemaErrors(toolDefinitionSchema, tool);
  const broken = new Set(errors.map(({ path }) => stepOfFinding(path)));
  const mend = (operations: Operation[], prefix: string): Operation[] =>
    operations.map((written, index) => {
      const step = `${prefix}${index}`;
      const operation = broken.has(step) ? standIn(written) : written;
      return { ...operation, ...mapChildLists(operation, (list, name) => mend(list, `${step}.${name}.`)) };
    });
  return { operations: mend(tool.operations, ""), errors };
}

function standIn(operation: Operation): Operation {
  if (traitsOf(operation).children) return { ...operation, config: {} } as Operation;
  if (operation.kind === "set_variable")
    return { ...operation, config: { ...operation.config, value: null } };
  if (hasResult(operation)) return { ...operation, kind: "code", config: { source_ts: "", timeout: 1 } };
  return { kind: "respond", config: { value: null }, on_error: operation.on_error };
}
