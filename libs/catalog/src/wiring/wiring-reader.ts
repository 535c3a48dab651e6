import type { AgentDefinition, Batch, ToolDefinition } from "@patchbay/definitions";
import { listAnsweredNumbers, listOpenBatches, type Pins, type Queryable } from "@patchbay/persistence";
import { LRUCache } from "lru-cache";
import { createStores } from "../stores.ts";
import { wireAgent, type Line, type WiredAgent, type Wiring } from "./wiring.ts";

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

/** Every method reads only through the connection that it is given, which may be a transaction's. */
export class WiringReader {
  /** Published versions never change. */
  readonly #versions = new LRUCache<string, WiredAgent>({ max: 50_000 });

  async read(database: Queryable, workspaceId: string): Promise<Wiring> {
    const agents = new Map<string, WiredAgent | "unpublished">();
    for (const { id, publishedVersion } of await createStores(database).agents.listPointers(workspaceId))
      agents.set(
        id,
        publishedVersion === null ? "unpublished" : await this.#readVersion(database, id, publishedVersion),
      );
    const numbers = await listAnsweredNumbers(database, workspaceId);
    const batches = await listOpenBatches(database, workspaceId);
    const lines = [
      ...numbers.map(({ number, agentId }) => numberLine(number, agentId)),
      ...batches.map(({ id, settings }) => batchLine({ id, ...settings })),
    ];
    const secrets = await createStores(database).secrets.listHosts(workspaceId);
    return { agents, lines, secretNames: new Set(secrets.map(({ name }) => name)) };
  }

  /** Each agent as it would be if its draft were published now. */
  async readDrafts(database: Queryable, workspaceId: string): Promise<Map<string, WiredAgent>> {
    const tools = await createStores(database).tools.listAll(workspaceId);
    const liveTools = new Map(tools.flatMap(({ id, live }) => (live ? [[id, live] as const] : [])));
    const agents = await createStores(database).agents.listAll(workspaceId);
    return new Map(agents.map(({ id, draft }) => [id, wireAgent(draft, liveTools)]));
  }

  async wire(
    database: Queryable,
    { definition, pins }: { definition: AgentDefinition; pins: Pins | null },
  ): Promise<WiredAgent> {
    const tools = new Map<string, ToolDefinition>();
    for (const [id, version] of Object.entries(pins ?? {})) {
      const row = await createStores(database).tools.findVersion(id, version);
      if (row) tools.set(id, row.definition);
    }
    return wireAgent(definition, tools);
  }

  async #readVersion(database: Queryable, id: string, version: number): Promise<WiredAgent> {
    const key = `${id} ${version}`;
    const cached = this.#versions.get(key);
    if (cached) return cached;
    const row = await createStores(database).agents.findVersion(id, version);
    const agent = await this.wire(database, row!);
    this.#versions.set(key, agent);
    return agent;
  }
}
