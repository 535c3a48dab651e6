import { checkTool, MAX_ISSUES, type Finding, type Tool, type ToolDefinition } from "@patchbay/definitions";
import type { Plan } from "@patchbay/engine";
import type { Commit, DraftRow } from "@patchbay/persistence";
import type { Sandbox } from "@patchbay/sandbox";
import { replaySavedTests, toTestFindings } from "./replay-saved-tests.ts";
import type { Stores } from "./stores.ts";
import { ToolCompiler } from "./tool-compiler.ts";
import { VersionCache } from "./version-cache.ts";
import { noSuchVersion, presentDraft, Versioned, type Review } from "./versioned.ts";
import type { WiringGuard } from "./wiring/wiring-guard.ts";

export class Tools extends Versioned<ToolDefinition, Tool> {
  readonly compiler = new ToolCompiler();
  readonly #stores: Stores;
  readonly #wiring: WiringGuard;
  readonly #sandbox: Sandbox;
  readonly #plans = new VersionCache<Plan>(async (id, version) => {
    const row = await this.#stores.tools.findVersion(id, version);
    if (!row) throw noSuchVersion("tool", id, version);
    return this.compiler.compileVersion(row.definition);
  });

  constructor(stores: Stores, wiring: WiringGuard, sandbox: Sandbox) {
    super("tool", stores.tools, stores.commit);
    this.#stores = stores;
    this.#wiring = wiring;
    this.#sandbox = sandbox;
  }

  /** A pinned version, ready to run, even if its tool was deleted. It checks no workspace: pass only a pin. */
  plan(toolId: string, version: number): Promise<Plan> {
    return this.#plans.get(toolId, version);
  }

  async draft(workspaceId: string, id: string, revision?: number): Promise<ToolDefinition> {
    return (await this.getRow(workspaceId, id, revision)).draft;
  }

  override async delete(workspaceId: string, id: string, commit?: Commit): Promise<void> {
    await super.delete(workspaceId, id, commit);
    await this.#stores.tests.delete(id);
  }

  override async rollback(workspaceId: string, id: string, version: number, commit?: Commit): Promise<Tool> {
    await this.#wiring.checkPlan(workspaceId, { action: "tools.rollback", id, version });
    return super.rollback(workspaceId, id, version, commit);
  }

  protected override async findRegressions(id: string, draft: ToolDefinition): Promise<Finding[]> {
    return (
      await replaySavedTests(
        { id, compile: () => this.compiler.compileDraft(draft) },
        this.#stores.tests,
        this.#sandbox,
      )
    )
      .flatMap(toTestFindings)
      .slice(0, MAX_ISSUES);
  }

  protected async review(workspaceId: string, tool: ToolDefinition): Promise<Review> {
    const [plan, secrets, agents] = await Promise.all([
      this.compiler.compileDraft(tool),
      this.#stores.secrets.listHosts(workspaceId),
      this.#stores.agents.listPointers(workspaceId),
    ]);
    const { errors, warnings } = checkTool(tool, {
      secrets: new Map(secrets.map(({ name, allowedHosts }) => [name, allowedHosts])),
      publishedAgentIds: new Set(
        agents.filter((agent) => agent.publishedVersion !== null).map(({ id }) => id),
      ),
    });
    return { errors: [...errors, ...plan.errors].slice(0, MAX_ISSUES), warnings, pins: null };
  }

  protected async presenter(): Promise<(row: DraftRow<ToolDefinition>) => Tool> {
    return presentDraft;
  }
}
