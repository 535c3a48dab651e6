import {
  agentDefinitionSchema,
  toolDefinitionSchema,
  type AgentDefinition,
  type DraftState,
  type ToolDefinition,
} from "@patchbay/definitions";
import type { z } from "zod";
import { api, client } from "../api/api.ts";
import { queryClient } from "../api/query-client.ts";
import { routes } from "../lib/routes.ts";
import type { Saved } from "./draft-shelf.ts";

export interface Named {
  name: string;
}

/** All that differs between a tool's draft and an agent's. */
export interface DraftKind<Value extends Named> {
  noun: "tool" | "agent";
  plural: "tools" | "agents";
  schema: z.ZodType<Value>;
  href(id: string): string;
  definitionOf(resource: Value): Value;
  /** What the console starts a new one from. */
  blank(name: string): Value;
  create(value: Value): Promise<{ id: string }>;
  /** `read` and `update` leave what they get in the query cache. */
  read(id: string): Promise<DraftState & Value>;
  update(id: string, draft: Saved<Value>): Promise<DraftState>;
  readVersion(id: string, version: number): Promise<{ definition: Value }>;
}

export const TOOL: DraftKind<ToolDefinition> = {
  noun: "tool",
  plural: "tools",
  schema: toolDefinitionSchema,
  href: routes.tool,
  definitionOf: (tool) => pickFields(toolDefinitionSchema, tool),
  blank: (name) => toolDefinitionSchema.parse({ name }),
  create: (value) => client.tools.create.mutate(value),
  read: (id) => queryClient.fetchQuery(api.tools.get.queryOptions({ id })),
  async update(id, { value, revision }) {
    const tool = await client.tools.update.mutate({ id, revision, ...value });
    queryClient.setQueryData(api.tools.get.queryKey({ id }), tool);
    return tool;
  },
  readVersion: (id, version) => client.tools.getVersion.query({ id, version }),
};

export const AGENT: DraftKind<AgentDefinition> = {
  noun: "agent",
  plural: "agents",
  schema: agentDefinitionSchema,
  href: routes.agent,
  definitionOf: (agent) => pickFields(agentDefinitionSchema, agent),
  blank: (name) => agentDefinitionSchema.parse({ name, config: { conversation: { context: "summary" } } }),
  create: (value) => client.agents.create.mutate(value),
  read: (id) => queryClient.fetchQuery(api.agents.get.queryOptions({ id })),
  async update(id, { value, revision }) {
    const agent = await client.agents.update.mutate({ id, revision, ...value });
    queryClient.setQueryData(api.agents.get.queryKey({ id }), agent);
    return agent;
  },
  readVersion: (id, version) => client.agents.getVersion.query({ id, version }),
};

export function savedOf<Value extends Named>(
  kind: DraftKind<Value>,
  resource: DraftState & Value,
): Saved<Value> {
  return { value: kind.definitionOf(resource), revision: resource.revision };
}

function pickFields<Value>({ shape }: z.ZodObject, resource: Value): Value {
  return Object.fromEntries(Object.keys(shape).map((key) => [key, resource[key as keyof Value]])) as Value;
}
