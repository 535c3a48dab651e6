import {
  accessOf,
  HOOKS,
  neededVarsOf,
  providerSecretsOf,
  providerSendsOf,
  sendsOf,
  usesPlatforms,
  varsThatPlatformsLack,
  walkFlow,
  type AgentDefinition,
  type Batch,
  type SecretSend,
  type ToolDefinition,
} from "@patchbay/definitions";

/** All that is live in a workspace, and what each part needs of the others. What is deleted is not here. */
export interface Wiring {
  /** The live version of each, by id. */
  tools: ReadonlyMap<string, WiredTool>;
  agents: ReadonlyMap<string, WiredAgent | "unpublished">;
  /** Of each tool and agent, by id, as their drafts have them. */
  names: ReadonlyMap<string, string>;
  /** Each secret's allowed hosts, by name. */
  secrets: ReadonlyMap<string, readonly string[]>;
  accounts: WiredAccount[];
  numbers: WiredNumber[];
  batches: WiredBatch[];
}

/** Each tool and agent as it would be if its draft were published now, by id. */
export interface Drafts {
  tools: Map<string, WiredTool>;
  agents: Map<string, WiredAgent>;
}

export interface SecretNeeds {
  secretNames: string[];
  sends: Pick<SecretSend, "name" | "host">[];
}

export interface WiredTool extends SecretNeeds {
  name: string;
  /** Null for a draft. */
  version: number | null;
  /** The agents that it hands off to. A member of a team is no target until a call brings the team. */
  targetIds: string[];
}

/** What a version of an agent needs to take a call, and where it can pass one. Its secrets are its own, not its tools'. */
export interface WiredAgent extends SecretNeeds {
  definition: AgentDefinition;
  /** The pinned version of each of its tools, by id. */
  tools: ReadonlyMap<string, WiredTool>;
  model: { key: SecretSend | undefined } | null;
  neededVars: string[];
  /** Those for which a platform that it is set up for brings no value. */
  unmetPlatformVars: string[];
  handoffs: Handoff[];
}

export interface Handoff {
  targetId: string;
  /** Such as `the handoff 'to_billing'`. */
  label: string;
  /** In the definition of the agent that makes it. */
  path: string;
}

export interface WiredAccount extends SecretNeeds {
  id: string;
  name: string;
}

export interface WiredNumber {
  id: string;
  number: string;
  accountId: string;
  agentId: string | null;
}

/** One that may still place a call. */
export interface WiredBatch {
  id: string;
  name: string;
  from: string;
  line: Line;
}

/** A source of phone calls that start with no request, and so with nobody to refuse them to. */
export interface Line {
  kind: "number" | "batch";
  /** Such as `+15555550100`. No other line has it. */
  label: string;
  agentId: string;
  /** The names of the vars that its calls bring. */
  vars: string[];
}

export function numberLine(number: string, agentId: string): Line {
  return { kind: "number", label: number, agentId, vars: [] };
}

export function batchLine({
  id,
  name,
  agent_id,
  vars,
}: Pick<Batch, "name" | "agent_id" | "vars"> & { id?: string }): Line {
  const label = ["the batch", name && `'${name}'`, id].filter(Boolean).join(" ");
  return { kind: "batch", label, agentId: agent_id, vars: Object.keys(vars) };
}

export function linesOf({ numbers, batches }: Wiring): Line[] {
  return [
    ...numbers.flatMap(({ number, agentId }) => (agentId === null ? [] : numberLine(number, agentId))),
    ...batches.map(({ line }) => line),
  ];
}

export function wireTool({ name, operations }: ToolDefinition, version: number | null): WiredTool {
  const tool: WiredTool = {
    name,
    version,
    secretNames: accessOf(operations).secrets,
    sends: [],
    targetIds: [],
  };
  walkFlow(operations, (operation, _path, known) => {
    tool.sends.push(...sendsOf(operation, known));
    if (operation.kind === "handoff" && operation.config.target_agent_id !== undefined)
      tool.targetIds.push(operation.config.target_agent_id);
  });
  return tool;
}

/** Pins the version that `available` has of each of the agent's tools. */
export function wireAgent(definition: AgentDefinition, available: Wiring["tools"]): WiredAgent {
  const { config } = definition;
  const handoffs = config.handoffs.map((handoff, index) => ({
    targetId: handoff.agent_id,
    label: `the handoff '${handoff.name}'`,
    path: `config.handoffs.${index}.agent_id`,
  }));
  const uses = [
    ...config.tools.map(({ tool_id }, index) => ({ tool_id, path: `config.tools.${index}` })),
    ...HOOKS.map((hook) => ({ tool_id: config[hook]?.tool_id ?? "", path: `config.${hook}` })),
  ];
  const tools = new Map<string, WiredTool>();
  for (const { tool_id, path } of uses) {
    const tool = available.get(tool_id);
    if (!tool) continue;
    tools.set(tool_id, tool);
    handoffs.push(
      ...tool.targetIds.map((targetId) => ({ targetId, label: `the tool '${tool.name}'`, path })),
    );
  }
  const sends = providerSendsOf(config);
  return {
    definition,
    tools,
    secretNames: providerSecretsOf(config).map(({ name }) => name),
    sends,
    model: config.model && { key: sends.find(({ path }) => path[0] === "model") },
    neededVars: neededVarsOf(config),
    unmetPlatformVars: usesPlatforms(config) ? varsThatPlatformsLack(config) : [],
    handoffs,
  };
}

export function liveAgentsOf({ agents }: Wiring): [id: string, agent: WiredAgent][] {
  return [...agents].filter((entry): entry is [string, WiredAgent] => entry[1] !== "unpublished");
}

/** Such as `the agent 'Billing'`. */
export function agentLabel({ names }: Wiring, id: string): string {
  return names.has(id) ? `the agent '${names.get(id)}'` : "an agent";
}

/** Such as `The handoff 'to_billing' leads`. */
export function describeWay({ label }: Handoff): string {
  return `${label.charAt(0).toUpperCase()}${label.slice(1)} leads`;
}

/** The live agents that a call can come to once `startId` has it, that one included, by id. */
export function reachableFrom({ agents }: Wiring, startId: string): Map<string, WiredAgent> {
  const reached = new Map<string, WiredAgent>();
  const ids = new Set([startId]);
  for (const id of ids) {
    const agent = agents.get(id);
    if (typeof agent !== "object") continue;
    reached.set(id, agent);
    for (const { targetId } of agent.handoffs) ids.add(targetId);
  }
  return reached;
}
