import type { Catalog } from "@patchbay/catalog";
import { toolDefinitionSchema, toolIdsOf, type OfferedTool } from "@patchbay/definitions";
import { compileTool, type Plan } from "@patchbay/engine";
import type { Assignment } from "@patchbay/persistence";
import { LRUCache } from "lru-cache";

export interface PinnedTool {
  id: string;
  version: number | null;
  plan: Plan;
}

/** An agent's tools at the versions that it pinned. */
export interface Toolbox {
  /** What the model may call. The agent's `handoffs` are among them, as tools of one operation. */
  byName: Map<string, PinnedTool>;
  /** Hooks too. */
  byId: Map<string, PinnedTool>;
  offered: OfferedTool[];
}

type Agent = Assignment["agent"];

/** Assembles each published agent's toolbox once, and a draft's once for each call. */
export class Toolboxes {
  readonly #catalog: Catalog;
  readonly #ofVersions = new LRUCache<string, Toolbox>({ max: 500 });
  readonly #ofDrafts = new WeakMap<Agent, Toolbox>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  async of(agent: Agent): Promise<Toolbox> {
    const key = `${agent.id}@${agent.version}`;
    const known = agent.version === null ? this.#ofDrafts.get(agent) : this.#ofVersions.get(key);
    if (known) return known;
    const toolbox = await assemble(this.#catalog, agent);
    if (agent.version === null) this.#ofDrafts.set(agent, toolbox);
    else this.#ofVersions.set(key, toolbox);
    return toolbox;
  }
}

async function assemble(catalog: Catalog, { config, pins }: Agent): Promise<Toolbox> {
  const pinned = await Promise.all(
    toolIdsOf(config).map(async (id): Promise<PinnedTool> => ({
      id,
      version: pins[id] ?? 0,
      plan: await catalog.tools.plan(id, pins[id] ?? 0),
    })),
  );
  const byId = new Map(pinned.map((tool) => [tool.id, tool]));
  const handoffs = config.handoffs.map(({ name, agent_id, description, context }): PinnedTool => {
    const operations = [{ kind: "handoff", config: { target_agent_id: agent_id, context } }];
    return {
      id: agent_id,
      version: null,
      plan: compileTool(toolDefinitionSchema.parse({ name, description, operations })),
    };
  });
  const callable = [...config.tools.flatMap(({ tool_id }) => byId.get(tool_id) ?? []), ...handoffs];
  return {
    byId,
    byName: new Map(callable.map((tool) => [tool.plan.definition.name, tool])),
    offered: callable.map(({ plan: { definition } }) => ({
      name: definition.name,
      description: definition.description,
      // Providers refuse a schema that does not say that it is an object.
      parameters: { type: "object", properties: {}, ...definition.json_schema },
    })),
  };
}
