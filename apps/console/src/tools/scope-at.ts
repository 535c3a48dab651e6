import { declaredArguments, walkFlow, type ToolDefinition } from "@patchbay/definitions";
import { getMember, isJsonObject, toText, type JsonObject, type JsonValue } from "@patchbay/json";
import { SYSTEM_VARS } from "@patchbay/templating";
import type { Completion } from "../forms/complete-token.ts";
import { listArguments } from "./arguments/argument-schema.ts";
import { soundTree } from "./sound-tree.ts";

/** What the workspace and the last test run add to what the tree itself shows. */
export interface Surroundings {
  secrets: string[];
  vars: string[];
  userdata: string[];
  seen?: { tooldata: JsonObject; userdata: JsonObject };
}

const MAX_DEPTH = 3;

/** The tokens that mean something at a step. */
export function scopeAt(
  tool: ToolDefinition,
  step: string,
  { secrets, vars, userdata, seen }: Surroundings,
): Completion[] {
  const scope = new Map<string, string>();
  for (const name of declaredArguments(tool.json_schema)) scope.set(`args.${name}`, "Argument");
  for (const [name, detail] of describeArguments("args", tool.json_schema)) scope.set(name, detail);

  walkFlow(soundTree(tool).operations, (_, path, known) => {
    if (path.join(".") !== step) return;
    for (const store of ["tooldata", "userdata"] as const) {
      for (const [key, isAlwaysSet] of known[store]) {
        scope.set(`${store}.${key}`, isAlwaysSet ? "From an earlier step" : "Set on some paths only");
        for (const [name, detail] of describeMembers(`${store}.${key}`, getMember(seen?.[store], key), 1))
          scope.set(name, detail);
      }
    }
  });

  for (const key of userdata)
    if (!scope.has(`userdata.${key}`)) scope.set(`userdata.${key}`, "If the call has it");
  for (const name of secrets) scope.set(`secrets.${name}`, "Secret");
  for (const name of vars) scope.set(`vars.${name}`, "An agent's variable");
  scope.set("userdata.", "Any key of the call").set("vars.", "Any variable of the call");
  for (const name of SYSTEM_VARS) scope.set(`system_vars.${name}`, "Built in");
  return Array.from(scope, ([name, detail]) => ({ name, detail }));
}

function describeArguments(prefix: string, schema: JsonObject): [string, string][] {
  return listArguments(schema).flatMap(({ name, schema: own }) => [
    [`${prefix}.${name}`, toText(own.description) || "Argument"],
    ...describeArguments(`${prefix}.${name}`, own),
  ]);
}

function describeMembers(prefix: string, value: JsonValue | undefined, depth: number): [string, string][] {
  const members = Array.isArray(value) ? value.slice(0, 1) : isJsonObject(value) && value;
  if (!members || depth > MAX_DEPTH) return [];
  return Object.entries(members).flatMap(([key, member]) => [
    [`${prefix}.${key}`, toText(member).slice(0, 60)],
    ...describeMembers(`${prefix}.${key}`, member, depth + 1),
  ]);
}
