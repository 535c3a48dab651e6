import { findTokens, type Token } from "@patchbay/templating";
import {
  HOOKS,
  loadsContactRecord,
  providerSecretsOf,
  usesPlatforms,
  varsThatPlatformsLack,
  type AgentConfig,
  type Hook,
} from "../agent-definition.ts";
import type { Findings } from "../patchbay-error.ts";
import { describeShutOut, isShutOut, providerSendsOf } from "../secret-sends.ts";
import type { ToolDefinition } from "../tool-definition.ts";
import { FindingsCollector } from "./findings-collector.ts";

/** What the checks need to know of the workspace. */
export interface AgentCheckContext {
  /** The live version of each tool that has one, by id. */
  publishedTools: ReadonlyMap<string, Pick<ToolDefinition, "name" | "json_schema">>;
  /** Each secret's allowed hosts, by name. */
  secrets: ReadonlyMap<string, readonly string[]>;
  /** Whether each agent is published, by id. */
  agents: ReadonlyMap<string, boolean>;
}

const UNPUBLISHED_TOOL = "This tool does not exist or is not published.";

const ALWAYS_PASSED: Partial<Record<Hook, string>> = {
  on_user_turn_completed: "user_message",
  on_exit: "transcript",
};

export function checkAgent(config: AgentConfig, context: AgentCheckContext): Findings {
  const findings = new FindingsCollector();
  checkOfferedTools(config, context, findings);
  checkHooks(config, context, findings);
  for (const { token } of findTokens(config.greeting)) {
    if (token.fallback !== undefined || isAlwaysSet(token, config)) continue;
    findings.warn(
      ["config", "greeting"],
      "greeting_without_fallback",
      `The greeting has a gap when {{${token.name}}} is missing. Give it a fallback, as in {{${token.name} ?? "there"}}.`,
    );
  }
  if (config.conversation.contact_write === "replace" && !loadsContactRecord(config)) {
    findings.warn(
      ["config", "conversation", "contact_write"],
      "replace_without_load",
      "With 'replace', each call erases what earlier calls learned, because this agent does not load the contact record first.",
    );
  }
  for (const { name, path } of providerSecretsOf(config)) {
    if (!context.secrets.has(name))
      findings.error(["config", ...path], "unknown_secret", `The secret '${name}' does not exist.`);
  }
  for (const send of providerSendsOf(config)) {
    if (isShutOut(send, context.secrets))
      findings.warn(["config", ...send.path], "host_not_allowed", describeShutOut(send));
  }
  for (const name of usesPlatforms(config) ? varsThatPlatformsLack(config) : []) {
    findings.warn(
      ["config", "platforms", "vars", name],
      "platform_needs_var",
      `Calls from other platforms are refused until the required variable '${name}' has a value for them, or a default.`,
    );
  }
  return findings.toFindings();
}

function checkOfferedTools(
  config: AgentConfig,
  { publishedTools, agents }: AgentCheckContext,
  findings: FindingsCollector,
): void {
  const names = new Set<string>();
  const offer = (name: string, list: string, index: number): void => {
    if (names.has(name))
      findings.error(
        ["config", list, index],
        "duplicate_tool_name",
        `The agent has two tools named '${name}'.`,
      );
    names.add(name);
  };
  for (const [index, { tool_id }] of config.tools.entries()) {
    const tool = publishedTools.get(tool_id);
    if (tool) offer(tool.name, "tools", index);
    else findings.error(["config", "tools", index], "unpublished_tool", UNPUBLISHED_TOOL);
  }
  for (const [index, { name, agent_id }] of config.handoffs.entries()) {
    offer(name, "handoffs", index);
    const path = ["config", "handoffs", index, "agent_id"];
    if (!agents.has(agent_id))
      findings.error(path, "unknown_agent", `The agent of the handoff '${name}' does not exist.`);
    // Only a warning, or two agents that hand over to each other could never be published.
    else if (!agents.get(agent_id))
      findings.warn(path, "unpublished_agent", `The handoff '${name}' fails until its agent is published.`);
  }
}

function checkHooks(
  config: AgentConfig,
  { publishedTools }: AgentCheckContext,
  findings: FindingsCollector,
): void {
  for (const hook of HOOKS) {
    const toolId = config[hook]?.tool_id;
    if (toolId === undefined) continue;
    const schema = publishedTools.get(toolId)?.json_schema;
    if (!schema) findings.error(["config", hook], "unpublished_tool", UNPUBLISHED_TOOL);
    for (const name of Array.isArray(schema?.required) ? schema.required : []) {
      if (typeof name !== "string" || name === ALWAYS_PASSED[hook]) continue;
      findings.warn(
        ["config", hook],
        "hook_needs_argument",
        `The hook's tool requires the argument '${name}', which ${hook} ${hook === "on_exit" && name === "summary" ? "passes only if the end brings one" : "does not pass"}.`,
      );
    }
  }
}

function isAlwaysSet({ root, key }: Token, config: AgentConfig): boolean {
  if (root === "system_vars") return ["now", "date", "time", "call_id", "contact_key"].includes(key);
  return (
    root === "vars" &&
    config.vars.some((entry) => entry.name === key && (entry.required || Boolean(entry.default)))
  );
}
