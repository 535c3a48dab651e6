import {
  HOOKS,
  neededVarsOf,
  secretNameIn,
  walkOperations,
  type AgentDefinition,
  type ToolDefinition,
} from "@patchbay/definitions";

/** Which calls can reach which agents of a workspace. */
export interface Wiring {
  /** The live version of each agent, by id. A deleted one is not here. */
  agents: ReadonlyMap<string, WiredAgent | "unpublished">;
  lines: Line[];
  secretNames: ReadonlySet<string>;
}

/** What a version of an agent needs to take a call, and where it can pass one. */
export interface WiredAgent {
  name: string;
  model: { secretName: string | undefined } | null;
  neededVars: string[];
  handoffs: Handoff[];
}

export interface Handoff {
  targetId: string;
  /** Such as `the handoff 'to_billing'`. */
  label: string;
  /** In the definition of the agent that makes it. */
  path: string;
}

/** A source of phone calls that start with no request, and so with nobody to refuse them to. */
export interface Line {
  kind: "number" | "batch";
  /** Such as `+15555550100`. */
  label: string;
  agentId: string;
  /** The names of the vars that its calls bring. */
  vars: string[];
}

/** `tools` has the pinned version of each of the agent's tools, by id. */
export function wireAgent(
  { name, config }: AgentDefinition,
  tools: ReadonlyMap<string, ToolDefinition>,
): WiredAgent {
  const listed = config.handoffs.map((handoff, index) => ({
    targetId: handoff.agent_id,
    label: `the handoff '${handoff.name}'`,
    path: `config.handoffs.${index}.agent_id`,
  }));
  const uses = [
    ...config.tools.map(({ tool_id }, index) => ({ tool_id, path: `config.tools.${index}` })),
    ...HOOKS.map((hook) => ({ tool_id: config[hook]?.tool_id ?? "", path: `config.${hook}` })),
  ];
  // A handoff to a member of a team has no target until a call brings the team.
  const inTools = uses.flatMap(({ tool_id, path }) => {
    const tool = tools.get(tool_id);
    return [...walkOperations(tool?.operations ?? [])].flatMap(({ operation }) =>
      operation.kind === "handoff" && operation.config.target_agent_id !== undefined
        ? { targetId: operation.config.target_agent_id, label: `the tool '${tool?.name}'`, path }
        : [],
    );
  });
  const key = config.model?.api_key;
  return {
    name,
    model: config.model && { secretName: key ? secretNameIn(key) : undefined },
    neededVars: neededVarsOf(config),
    handoffs: [...listed, ...inTools],
  };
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
