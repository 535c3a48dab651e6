import { PatchbayError, type AgentDefinition, type ErrorCode, type Finding } from "@patchbay/definitions";
import { lockWorkspace, type Database, type Queryable } from "@patchbay/persistence";
import type { LiveChange } from "../versioned.ts";
import { describeDeadEnds } from "./describe-dead-ends.ts";
import { findDeadEnds, type DeadEnd } from "./find-dead-ends.ts";
import { WiringReader } from "./wiring-reader.ts";
import { reachableFrom, type Line, type Wiring } from "./wiring.ts";

export type WiringChange = LiveChange<AgentDefinition> | { action: "connect"; line: Line };

const REFUSALS: Record<WiringChange["action"], [ErrorCode, string]> = {
  publish: ["BAD_REQUEST", "The agent cannot be published."],
  rollback: ["BAD_REQUEST", "This version cannot go live."],
  delete: ["CONFLICT", "The agent is in use."],
  connect: ["BAD_REQUEST", "The agent cannot take these calls."],
};
const FINDINGS_IN_MESSAGE = 5;

/** Refuses any change that would leave a number, a batch or a handoff with an agent that cannot answer. */
export class WiringGuard {
  readonly #database: Database;
  readonly #reader = new WiringReader();

  constructor(database: Database) {
    this.#database = database;
  }

  /** Throws the refusal that `apply` would. */
  async check(workspaceId: string, change: WiringChange): Promise<void> {
    await this.#review(this.#database, workspaceId, change);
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

  /** Returns the warnings. A dead end that is there already holds up nothing, so that it can be mended step by step. */
  async #review(database: Queryable, workspaceId: string, change: WiringChange): Promise<Finding[]> {
    const current = await this.#reader.read(database, workspaceId);
    const [before, after] = await this.#simulate(database, current, change);
    const known = new Set(findDeadEnds(before).map(({ key }) => key));
    const added = findDeadEnds(after).filter(({ key }) => !known.has(key));
    if (added.length === 0) return [];

    const id = "id" in change ? change.id : undefined;
    const findings = describeDeadEnds(added, change.action === "delete" ? before : after, id);
    if (change.action === "publish") {
      const drafts = await this.#reader.readDrafts(database, workspaceId);
      drafts.delete(change.id);
      if (areFirstStepsOfCycles(added, { ...after, agents: new Map([...after.agents, ...drafts]) }))
        return findings;
    }
    const [code, what] = REFUSALS[change.action];
    const shown = findings.slice(0, FINDINGS_IN_MESSAGE).map(({ message }) => message);
    const more = findings.length > shown.length ? ` (and ${findings.length - shown.length} more)` : "";
    throw new PatchbayError(code, `${what} ${shown.join(" ")}${more}`, findings);
  }

  async #simulate(
    database: Queryable,
    wiring: Wiring,
    change: WiringChange,
  ): Promise<[before: Wiring, after: Wiring]> {
    if (change.action === "connect")
      return [
        { ...wiring, lines: [] },
        { ...wiring, lines: [change.line] },
      ];
    const agents = new Map(wiring.agents);
    if (change.action === "delete") agents.delete(change.id);
    else agents.set(change.id, await this.#reader.wire(database, change));
    return [wiring, { ...wiring, agents }];
  }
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
