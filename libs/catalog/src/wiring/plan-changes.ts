import { notFound, PatchbayError, type PlannedChange } from "@patchbay/definitions";
import type { Queryable, VersionedKind, VersionedRepository } from "@patchbay/persistence";
import { createStores } from "../stores.ts";
import { noSuchVersion } from "../versioned.ts";
import type { WiringReader } from "./wiring-reader.ts";
import { wireAgent, wireTool, type Wiring } from "./wiring.ts";

interface Source {
  database: Queryable;
  reader: WiringReader;
  workspaceId: string;
}

/** The wiring as it would be after the changes. Each part that they leave alone is the same object in both. */
export async function planChanges(
  { database, reader, workspaceId }: Source,
  before: Wiring,
  changes: PlannedChange[],
): Promise<Wiring> {
  const [tools, agents] = [new Map(before.tools), new Map(before.agents)];
  const [names, secrets] = [new Map(before.names), new Map(before.secrets)];
  let { accounts, numbers } = before;
  const stores = createStores(database);
  const assertExists = (kind: VersionedKind, id: string): void => {
    if (!before.names.has(id) || before.agents.has(id) !== (kind === "agent")) throw notFound(kind, id);
  };
  async function readDraft<Definition extends { name: string }>(
    kind: VersionedKind,
    repository: VersionedRepository<Definition>,
    { id, definition }: { id: string; definition?: Definition | undefined },
  ): Promise<{ draft: Definition; differsFromLive: boolean }> {
    const [row] = definition
      ? [{ draft: definition, differsFromLive: true }]
      : await repository.findMany(workspaceId, [id]);
    if (!row) throw notFound(kind, id);
    if (!names.has(id)) names.set(id, row.draft.name);
    return row;
  }

  for (const change of changes) {
    switch (change.action) {
      case "tools.publish": {
        const { draft, differsFromLive } = await readDraft("tool", stores.tools, change);
        if (differsFromLive) tools.set(change.id, wireTool(draft, null));
        break;
      }
      case "agents.publish": {
        const { draft, differsFromLive } = await readDraft("agent", stores.agents, change);
        const live = agents.get(change.id);
        const isBehind =
          typeof live === "object" &&
          [...live.tools].some(([id, { version }]) => tools.get(id)?.version !== version);
        if (differsFromLive || isBehind) agents.set(change.id, wireAgent(draft, tools));
        break;
      }
      case "agents.updatePin": {
        assertExists("agent", change.id);
        const [agent, tool] = [agents.get(change.id), tools.get(change.tool_id)];
        if (typeof agent !== "object" || !tool || !agent.tools.has(change.tool_id))
          throw new PatchbayError(
            "BAD_REQUEST",
            `The agent has no live version with the tool '${change.tool_id}'.`,
          );
        agents.set(change.id, wireAgent(agent.definition, new Map(agent.tools).set(change.tool_id, tool)));
        break;
      }
      case "tools.rollback":
        assertExists("tool", change.id);
        tools.set(change.id, (await reader.readTool(database, change)) ?? refuseVersion("tool", change));
        break;
      case "agents.rollback":
        assertExists("agent", change.id);
        agents.set(change.id, (await reader.readAgent(database, change)) ?? refuseVersion("agent", change));
        break;
      case "tools.delete":
        assertExists("tool", change.id);
        tools.delete(change.id);
        break;
      case "agents.delete":
        assertExists("agent", change.id);
        agents.delete(change.id);
        break;
      case "secrets.update":
      case "secrets.delete":
        if (!secrets.has(change.name)) throw notFound("secret", change.name);
        if (change.action === "secrets.delete") secrets.delete(change.name);
        else secrets.set(change.name, change.allowed_hosts);
        break;
      case "numbers.delete":
        numbers = without(numbers, "number", change.id);
        break;
      case "phoneAccounts.delete":
        accounts = without(accounts, "phone account", change.id);
        numbers = numbers.filter(({ accountId }) => accountId !== change.id);
    }
  }
  return { ...before, tools, agents, names, secrets, accounts, numbers };
}

function without<Part extends { id: string }>(parts: Part[], noun: string, id: string): Part[] {
  if (!parts.some((part) => part.id === id)) throw notFound(noun, id);
  return parts.filter((part) => part.id !== id);
}

function refuseVersion(kind: VersionedKind, { id, version }: { id: string; version: number }): never {
  throw noSuchVersion(kind, id, version);
}
