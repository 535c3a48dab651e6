import {
  PatchbayError,
  type AgentDefinition,
  type ErrorCode,
  type Finding,
  type Impact,
  type LivePart,
  type PlannedChange,
  type SecretUser,
} from "@patchbay/definitions";
import { lockWorkspace, type Database, type Queryable } from "@patchbay/persistence";
import { invalid } from "../invalid.ts";
import type { LiveChange } from "../versioned.ts";
import { describeDeadEnds } from "./describe-dead-ends.ts";
import { findDeadEnds, type DeadEnd } from "./find-dead-ends.ts";
import { findDependents } from "./find-dependents.ts";
import { findProblems } from "./find-problems.ts";
import { findSecretUsers } from "./find-secret-users.ts";
import { planChanges } from "./plan-changes.ts";
import { WiringReader } from "./wiring-reader.ts";
import { reachableFrom, type Line, type Wiring } from "./wiring.ts";

export type WiringChange = LiveChange<AgentDefinition> | { action: "connect"; line: Line };

const REFUSALS: Record<WiringChange["action"], [ErrorCode, string]> = {
  publish: ["BAD_REQUEST", "The agent cannot be published."],
  rollback: ["BAD_REQUEST", "This version cannot go live."],
  delete: ["CONFLICT", "The agent is in use."],
  connect: ["BAD_REQUEST", "The agent cannot take these calls."],
};
const GUARDED: Partial<Record<PlannedChange["action"], WiringChange["action"]>> = {
  "agents.publish": "publish",
  "agents.updatePin": "publish",
  "agents.rollback": "rollback",
  "tools.rollback": "rollback",
  "agents.delete": "delete",
};
const FINDINGS_IN_MESSAGE = 5;

/** A change to what is live, and the tools or agents that it is made to. */
interface Step {
  action: WiringChange["action"];
  ids: string[];
  before: Wiring;
  after: Wiring;
  /** Those to look at, if not all of the workspace's. */
  lines?: [before: Line[], after: Line[]];
}

/**
 * Knows what depends on what. It says what a change would affect, and refuses one that would leave a number, a batch
 * or a handoff with an agent that cannot answer.
 */
export class WiringGuard {
  readonly #database: Database;
  readonly #reader = new WiringReader();

  constructor(database: Database) {
    this.#database = database;
  }

  /** Changes nothing. */
  async preview(workspaceId: string, changes: PlannedChange[]): Promise<Impact> {
    const { before, after, refusal } = await this.#plan(workspaceId, changes);
    const deletes = changes.some(({ action }) => action.endsWith(".delete"));
    const drafts = deletes ? await this.#reader.readDrafts(this.#database, workspaceId, before) : undefined;
    return {
      dependents: findDependents({ changes, before, after, drafts }),
      refusal: refusal?.message ?? null,
    };
  }

  async listProblems(workspaceId: string): Promise<LivePart[]> {
    return findProblems(await this.#reader.read(this.#database, workspaceId));
  }

  /** By the secret's name, whether or not it exists. */
  async listSecretUsers(workspaceId: string): Promise<Map<string, SecretUser[]>> {
    const wiring = await this.#reader.read(this.#database, workspaceId);
    return findSecretUsers(wiring, await this.#reader.readDrafts(this.#database, workspaceId, wiring));
  }

  /** Throws the refusal that `apply` would. */
  async check(workspaceId: string, change: WiringChange): Promise<void> {
    await this.#review(this.#database, workspaceId, change);
  }

  /** Throws the refusal that `preview` would tell of. */
  async checkPlan(workspaceId: string, change: PlannedChange): Promise<void> {
    const { refusal } = await this.#plan(workspaceId, [change]);
    if (refusal) throw refusal;
  }

  /** Has `write` make the change. Changes take turns, since two that are each sound can together be not. */
  async apply<Result>(
    workspaceId: string,
    change: WiringChange,
    write: (transaction: Queryable) => Promise<Result>,
    commit = this.#database.transaction,
  ): Promise<{ result: Result; warnings: Finding[] }> {
    // The first reading of a workspace is long, and a transaction holds the embedded database's one connection.
    await this.#reader.read(this.#database, workspaceId);
    let warnings: Finding[] = [];
    const result = await commit(async (transaction) => {
      await lockWorkspace(transaction, workspaceId);
      warnings = await this.#review(transaction, workspaceId, change);
      return write(transaction);
    });
    return { result, warnings };
  }

  async #plan(
    workspaceId: string,
    changes: PlannedChange[],
  ): Promise<{ before: Wiring; after: Wiring; refusal?: PatchbayError }> {
    const [database, reader] = [this.#database, this.#reader];
    const before = await reader.read(database, workspaceId);
    const after = await planChanges({ database, reader, workspaceId }, before, changes);
    // A secret changes whatever depends on it, so the dead ends that it makes refuse nothing.
    const withSecrets = { ...before, secrets: after.secrets };
    for (const action of ["delete", "rollback", "publish"] as const) {
      const ids = changes.flatMap((change) =>
        GUARDED[change.action] === action && "id" in change ? change.id : [],
      );
      if (ids.length === 0) continue;
      const { refusal } = await this.#judge(database, workspaceId, {
        action,
        ids,
        before: withSecrets,
        after,
      });
      if (refusal) return { before, after, refusal };
    }
    return { before, after };
  }

  /** Returns the warnings. */
  async #review(database: Queryable, workspaceId: string, change: WiringChange): Promise<Finding[]> {
    const step = await this.#simulate(database, await this.#reader.read(database, workspaceId), change);
    const { refusal, warnings = [] } = await this.#judge(database, workspaceId, step);
    if (refusal) throw refusal;
    return warnings;
  }

  /** A dead end that is there already holds up nothing, so that it can be mended step by step. */
  async #judge(
    database: Queryable,
    workspaceId: string,
    { action, ids, before, after, lines }: Step,
  ): Promise<{ refusal?: PatchbayError; warnings?: Finding[] }> {
    const [code, what] = REFUSALS[action];
    const known = new Set(findDeadEnds(before, lines?.[0]).map(({ key }) => key));
    const added = findDeadEnds(after, lines?.[1]).filter(({ key }) => !known.has(key));
    if (added.length === 0) {
      const gone = action === "rollback" ? ids.flatMap((id) => findGoneSecrets(after, id)) : [];
      return gone.length > 0 ? { refusal: invalid(what, gone) } : {};
    }

    const findings = describeDeadEnds(added, after, ids[0]);
    if (action === "publish") {
      const drafts = (await this.#reader.readDrafts(database, workspaceId, before)).agents;
      for (const id of ids) drafts.delete(id);
      if (areFirstStepsOfCycles(added, { ...after, agents: new Map([...after.agents, ...drafts]) }))
        return { warnings: findings };
    }
    const shown = findings.slice(0, FINDINGS_IN_MESSAGE).map(({ message }) => message);
    const more = findings.length > shown.length ? ` (and ${findings.length - shown.length} more)` : "";
    return { refusal: new PatchbayError(code, `${what} ${shown.join(" ")}${more}`, findings) };
  }

  async #simulate(database: Queryable, before: Wiring, change: WiringChange): Promise<Step> {
    const { action } = change;
    if (action === "connect") return { action, ids: [], before, after: before, lines: [[], [change.line]] };
    const agents = new Map(before.agents);
    if (action === "delete") agents.delete(change.id);
    else agents.set(change.id, await this.#reader.wire(database, change));
    return { action, ids: [change.id], before, after: { ...before, agents } };
  }
}

/** Those of the live version of a tool, or of an agent and the tools that it pins. */
function findGoneSecrets({ tools, agents, secrets }: Wiring, id: string): Finding[] {
  const agent = agents.get(id);
  const parts = typeof agent === "object" ? [agent, ...agent.tools.values()] : [tools.get(id)];
  return [...new Set(parts.flatMap((part) => part?.secretNames ?? []))]
    .filter((name) => !secrets.has(name))
    .map((name) => ({
      path: "",
      code: "unknown_secret",
      message: `It needs the secret '${name}', which does not exist.`,
    }));
}

/**
 * Of agents that hand off to each other, one has to go live first. It may, if no line leads to the dead ends and
 * `planned`, in which the others' drafts are live too, is without them.
 */
function areFirstStepsOfCycles(deadEnds: DeadEnd[], planned: Wiring): boolean {
  const remaining = new Set(findDeadEnds(planned).map(({ key }) => key));
  return deadEnds.every(
    ({ key, agentId, line, via }) =>
      via && !line && !remaining.has(key) && reachableFrom(planned, agentId).has(via.sourceId),
  );
}
