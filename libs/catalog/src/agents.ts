import {
  checkAgent,
  PatchbayError,
  toolIdsOf,
  type Agent,
  type AgentDefinition,
  type Finding,
  type Page,
  type PageInput,
  type Pin,
  type Publication,
  type ToolDefinition,
} from "@patchbay/definitions";
import {
  LiveVersionChangedError,
  type Assignment,
  type Commit,
  type DraftRow,
  type Pins,
} from "@patchbay/persistence";
import { invalid } from "./invalid.ts";
import type { Stores } from "./stores.ts";
import { VersionCache } from "./version-cache.ts";
import {
  noSuchVersion,
  presentDraft,
  Versioned,
  type LiveChange,
  type LiveWrite,
  type Review,
} from "./versioned.ts";
import type { WiringGuard } from "./wiring/wiring-guard.ts";

/** An agent as a call holds it: nothing that is saved or published later changes it. */
type AgentSnapshot = Assignment["agent"];

export class Agents extends Versioned<AgentDefinition, Agent> {
  readonly #stores: Stores;
  readonly #wiring: WiringGuard;
  readonly #snapshots = new VersionCache<AgentSnapshot>(async (id, version) => {
    const row = await this.#stores.agents.findVersion(id, version);
    if (!row) throw noSuchVersion("agent", id, version);
    return { id, version, ...row.definition, pins: row.pins ?? {} };
  });

  constructor(stores: Stores, wiring: WiringGuard) {
    super("agent", stores.agents, stores.commit);
    this.#stores = stores;
    this.#wiring = wiring;
  }

  /** The agent that a new call or a handoff gets: its live version, unless another or the draft is asked for. */
  async resolve(workspaceId: string, agentId: string, version?: number | "draft"): Promise<AgentSnapshot> {
    if (version === "draft") return this.#resolveDraft(workspaceId, agentId);
    const { publishedVersion } = await this.getPointer(workspaceId, agentId);
    const wanted = version ?? publishedVersion;
    if (wanted === null) {
      throw new PatchbayError(
        "BAD_REQUEST",
        `The agent '${agentId}' is not published. Publish it, or try it with agent_version "draft".`,
      );
    }
    return this.snapshot(agentId, wanted);
  }

  /** The version that a call already holds, even if its agent was deleted. It checks no workspace. */
  snapshot(agentId: string, version: number): Promise<AgentSnapshot> {
    return this.#snapshots.get(agentId, version);
  }

  /** The agents whose draft or live version has this tool, also as a hook. */
  async listUsing(workspaceId: string, toolId: string, { limit, cursor }: PageInput): Promise<Page<Agent>> {
    const rows = (await this.#stores.agents.listAll(workspaceId)).filter(
      ({ id, draft, live }) =>
        (cursor === undefined || id < cursor) &&
        [draft, live].some((agent) => agent && toolIdsOf(agent.config).includes(toolId)),
    );
    return this.presentPage(workspaceId, rows, limit);
  }

  /** Publishes the live version again, with one tool at its own live version. The draft plays no part. */
  async updatePin(workspaceId: string, id: string, toolId: string, commit?: Commit): Promise<Publication> {
    const { live, pins, publishedVersion } = await this.getRow(workspaceId, id);
    if (publishedVersion === null || !live || !pins || !Object.hasOwn(pins, toolId)) {
      throw new PatchbayError("BAD_REQUEST", `The agent has no live version with the tool '${toolId}'.`);
    }
    const { [toolId]: _moved, ...kept } = pins;
    const { errors, warnings, pins: newest } = await this.review(workspaceId, live, kept);
    const pinned = newest[toolId];
    if (errors.length > 0 || pinned === undefined) throw invalid("The agent cannot be published.", errors);
    const tool = await this.#stores.tools.findVersion(toolId, pinned);
    const repinned = {
      definition: live,
      changelog: `Uses version ${pinned} of ${tool?.definition.name}`,
      pins: { ...pins, [toolId]: pinned },
    };
    try {
      return {
        ...(await this.addVersion(workspaceId, { id, over: publishedVersion }, repinned, commit)),
        warnings,
      };
    } catch (error) {
      if (!(error instanceof LiveVersionChangedError)) throw error;
      // Another version went live meanwhile, so the pin moves in that one.
      return this.updatePin(workspaceId, id, toolId, commit);
    }
  }

  /** Each tool counts with its live version, or with the one in `kept`, which outlasts its deletion. */
  protected async review(
    workspaceId: string,
    { config }: AgentDefinition,
    kept: Pins = {},
  ): Promise<Review & { pins: Pins }> {
    const [tools, keptVersions, secrets, agents] = await Promise.all([
      this.#stores.tools.findMany(workspaceId, toolIdsOf(config)),
      this.#readPinned(Object.entries(kept)),
      this.#stores.secrets.listHosts(workspaceId),
      this.#stores.agents.listPointers(workspaceId),
    ]);
    const pins: Pins = {};
    const publishedTools = new Map<string, ToolDefinition>();
    for (const { id, live, publishedVersion } of tools) {
      if (live === null || publishedVersion === null) continue;
      pins[id] = publishedVersion;
      publishedTools.set(id, live);
    }
    for (const { id, version, definition } of keptVersions) {
      pins[id] = version;
      publishedTools.set(id, definition);
    }
    const findings = checkAgent(config, {
      publishedTools,
      secrets: new Map(secrets.map(({ name, allowedHosts }) => [name, allowedHosts])),
      agents: new Map(agents.map(({ id, publishedVersion }) => [id, publishedVersion !== null])),
    });
    return { ...findings, pins };
  }

  protected override changeLive<Result>(
    workspaceId: string,
    change: LiveChange<AgentDefinition>,
    write: LiveWrite<Result>,
    commit?: Commit,
  ): Promise<{ result: Result; warnings: Finding[] }> {
    return this.#wiring.apply(workspaceId, change, write, commit);
  }

  protected async presenter(
    workspaceId: string,
    pins: (Pins | null)[],
  ): Promise<(row: DraftRow<AgentDefinition>) => Agent> {
    const tools = new Map(
      (await this.#stores.tools.listPointers(workspaceId)).map((tool) => [tool.id, tool]),
    );
    const deleted = await this.#readPinned(
      pins.flatMap((some) => Object.entries(some ?? {})).filter(([id]) => !tools.has(id)),
    );
    const lastNames = new Map(
      deleted.map(({ id, version, definition }) => [`${id} ${version}`, definition.name]),
    );
    const presentPin = ([tool_id, version]: [string, number]): Pin => {
      const tool = tools.get(tool_id);
      const name = tool?.name ?? lastNames.get(`${tool_id} ${version}`) ?? "";
      const live = tool?.publishedVersion ?? null;
      return { tool_id, name, version, published_version: live, behind: live !== null && live !== version };
    };
    return (row) => ({ ...presentDraft(row), pins: Object.entries(row.pins ?? {}).map(presentPin) });
  }

  async #readPinned(
    pins: [string, number][],
  ): Promise<{ id: string; version: number; definition: ToolDefinition }[]> {
    return pins.length === 0
      ? []
      : this.#stores.tools.findVersions(pins.map(([id, version]) => ({ id, version })));
  }

  async #resolveDraft(workspaceId: string, id: string): Promise<AgentSnapshot> {
    const { draft } = await this.getRow(workspaceId, id);
    const { errors, pins } = await this.review(workspaceId, draft);
    if (errors.length > 0) throw invalid("The agent's draft cannot take a call.", errors);
    return { id, version: null, ...draft, pins };
  }
}
