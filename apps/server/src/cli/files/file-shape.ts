import { CHILD_FIELDS, HOOKS } from "@patchbay/definitions";
import { getMember, isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";
import type { Kind } from "../definition.ts";

// A file differs from the API's shape in its references alone:
//   tools: [book]            tools: [{ tool_id }], and likewise each hook
//   agent: Billing           agent_id, in an agent's handoffs
//   target_agent: Billing    target_agent_id, in a handoff operation

/** Gives the name for a whole definition that stands in place of one. */
type Adopt = (definition: JsonObject, path: string[]) => JsonValue;

/** Rewrites `value` in place. It has not been validated yet, and what is malformed stays for the schema to report. */
export function toApiShape(kind: Kind, value: JsonObject, adopt: Adopt): void {
  const nameOf = (target: JsonValue, path: string[]): JsonValue =>
    isJsonObject(target) ? adopt(target, path) : target;
  if (kind === "tool") {
    for (const config of handoffConfigs(value.operations)) rename(config, "target_agent", "target_agent_id");
    return;
  }
  mapTools(value, (tool, path) =>
    typeof tool === "string" || getMember(tool, "name") ? { tool_id: nameOf(tool, path) } : tool,
  );
  for (const [index, handoff] of handoffsOf(value).entries()) {
    if (handoff.agent !== undefined)
      handoff.agent = nameOf(handoff.agent, ["config", "handoffs", `${index}`, "agent"]);
    rename(handoff, "agent", "agent_id");
  }
}

/** The reverse, also in place. */
export function toFileShape(kind: Kind, value: JsonObject): void {
  if (kind === "tool") {
    for (const config of handoffConfigs(value.operations)) rename(config, "target_agent_id", "target_agent");
    return;
  }
  mapTools(value, (tool) => getMember(tool, "tool_id") ?? tool);
  for (const handoff of handoffsOf(value)) rename(handoff, "agent_id", "agent");
}

function mapTools({ config }: JsonObject, map: (tool: JsonValue, path: string[]) => JsonValue): void {
  if (!isJsonObject(config)) return;
  if (Array.isArray(config.tools))
    config.tools = config.tools.map((tool, index) => map(tool, ["config", "tools", `${index}`]));
  for (const hook of HOOKS) if (config[hook]) config[hook] = map(config[hook], ["config", hook]);
}

function handoffsOf({ config }: JsonObject): JsonObject[] {
  return objectsIn(getMember(config, "handoffs"));
}

function handoffConfigs(operations: JsonValue | undefined): JsonObject[] {
  return objectsIn(operations).flatMap((operation) =>
    operation.kind === "handoff" && isJsonObject(operation.config)
      ? [operation.config]
      : CHILD_FIELDS.flatMap((field) => handoffConfigs(operation[field])),
  );
}

function objectsIn(list: JsonValue | undefined): JsonObject[] {
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}

/** Keeps the member's place among the others. */
function rename(object: JsonObject, from: string, to: string): void {
  if (!(from in object) || to in object) return;
  const members = Object.entries(object);
  for (const [key] of members) delete object[key];
  Object.defineProperties(
    object,
    Object.getOwnPropertyDescriptors(
      Object.fromEntries(members.map(([key, member]) => [key === from ? to : key, member])),
    ),
  );
}
