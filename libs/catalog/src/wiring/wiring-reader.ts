import { secretNameIn, type AgentDefinition } from "@patchbay/definitions";
import { listPhoneParts, type Pins, type Queryable, type VersionKey } from "@patchbay/persistence";
import { LRUCache } from "lru-cache";
import { createStores } from "../stores.ts";
import {
  batchLine,
  liveAgentsOf,
  wireAgent,
  wireTool,
  type Drafts,
  type WiredAgent,
  type WiredTool,
  type Wiring,
} from "./wiring.ts";

const keyOf = ({ id, version }: VersionKey): string => `${id} ${version}`;

/** Every method reads only through the connection that it is given, which may be a transaction's. */
export class WiringReader {
  // Published versions never change.
  readonly #tools = new LRUCache<string, WiredTool>({ max: 50_000 });
  readonly #agents = new LRUCache<string, WiredAgent>({
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: ({ definition }) => JSON.stringify(definition).length,
  });

  async read(database: Queryable, workspaceId: string): Promise<Wiring> {
    const stores = createStores(database);
    const toolPointers = await stores.tools.listPointers(workspaceId);
    const agentPointers = await stores.agents.listPointers(workspaceId);
    const secrets = await stores.secrets.listHosts(workspaceId);
    const { accounts, numbers, batches } = await listPhoneParts(database, workspaceId);
    const live = (pointers: typeof toolPointers): VersionKey[] =>
      pointers.flatMap(({ id, publishedVersion: version }) => (version === null ? [] : { id, version }));
    const tools = await this.#readTools(database, live(toolPointers));
    const agents = await this.#readAgents(database, live(agentPointers));
    return {
      tools: new Map(live(toolPointers).map((key) => [key.id, tools.get(keyOf(key))!])),
      agents: new Map(
        agentPointers.map(({ id, publishedVersion: version }) => [
          id,
          version === null ? "unpublished" : agents.get(keyOf({ id, version }))!,
        ]),
      ),
      names: new Map([...toolPointers, ...agentPointers].map(({ id, name }) => [id, name])),
      secrets: new Map(secrets.map(({ name, allowedHosts }) => [name, allowedHosts])),
      accounts: accounts.map(({ id, accountSid, authToken, apiUrl }) => ({
        id,
        name: `Twilio …${accountSid.slice(-6)}`,
        secretNames: [secretNameIn(authToken)],
        sends: [{ name: secretNameIn(authToken), host: new URL(apiUrl).hostname }],
      })),
      numbers,
      batches: batches.map(({ id, settings }) => ({
        id,
        name: settings.name || "Unnamed batch",
        from: settings.from,
        line: batchLine({ id, ...settings }),
      })),
    };
  }

  async readDrafts(database: Queryable, workspaceId: string, wiring: Wiring): Promise<Drafts> {
    const stores = createStores(database);
    const tools = await stores.tools.listEdited(workspaceId);
    const agents = await stores.agents.listEdited(workspaceId);
    const definitions = new Map([
      ...liveAgentsOf(wiring).map(([id, { definition }]) => [id, definition] as const),
      ...agents.map(({ id, draft }) => [id, draft] as const),
    ]);
    return {
      tools: new Map([
        ...wiring.tools,
        ...tools.map(({ id, draft }) => [id, wireTool(draft, null)] as const),
      ]),
      agents: new Map([...definitions].map(([id, draft]) => [id, wireAgent(draft, wiring.tools)])),
    };
  }

  async wire(
    database: Queryable,
    version: { definition: AgentDefinition; pins: Pins | null },
  ): Promise<WiredAgent> {
    return pin(version, await this.#readTools(database, pinsOf(version)));
  }

  async readTool(database: Queryable, key: VersionKey): Promise<WiredTool | undefined> {
    return (await this.#readTools(database, [key])).get(keyOf(key));
  }

  async readAgent(database: Queryable, key: VersionKey): Promise<WiredAgent | undefined> {
    return (await this.#readAgents(database, [key])).get(keyOf(key));
  }

  #readTools(database: Queryable, keys: VersionKey[]): Promise<Map<string, WiredTool>> {
    return readThrough(this.#tools, keys, async (missing) => {
      const rows = await createStores(database).tools.findVersions(missing);
      return rows.map((row) => [row, wireTool(row.definition, row.version)]);
    });
  }

  #readAgents(database: Queryable, keys: VersionKey[]): Promise<Map<string, WiredAgent>> {
    return readThrough(this.#agents, keys, async (missing) => {
      const rows = await createStores(database).agents.findVersions(missing);
      const tools = await this.#readTools(database, rows.flatMap(pinsOf));
      return rows.map((row) => [row, pin(row, tools)]);
    });
  }
}

function pinsOf({ pins }: { pins: Pins | null }): VersionKey[] {
  return Object.entries(pins ?? {}).map(([id, version]) => ({ id, version }));
}

function pin(
  version: { definition: AgentDefinition; pins: Pins | null },
  tools: Map<string, WiredTool>,
): WiredAgent {
  const pinned = pinsOf(version).flatMap((key) => {
    const tool = tools.get(keyOf(key));
    return tool ? [[key.id, tool] as const] : [];
  });
  return wireAgent(version.definition, new Map(pinned));
}

/** Loads all that the cache lacks at once. The answer is by `keyOf`. */
async function readThrough<Value extends object>(
  cache: LRUCache<string, Value>,
  keys: VersionKey[],
  load: (missing: VersionKey[]) => Promise<[VersionKey, Value][]>,
): Promise<Map<string, Value>> {
  const found = new Map<string, Value>();
  const missing = new Map<string, VersionKey>();
  for (const key of keys) {
    const value = cache.get(keyOf(key));
    if (value) found.set(keyOf(key), value);
    else missing.set(keyOf(key), key);
  }
  for (const [key, value] of missing.size > 0 ? await load([...missing.values()]) : []) {
    cache.set(keyOf(key), value);
    found.set(keyOf(key), value);
  }
  return found;
}
