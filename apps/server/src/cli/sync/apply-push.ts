import { HOOKS, type AgentDefinition } from "@patchbay/definitions";
import { ConflictError, PatchbayError } from "@patchbay/sdk";
import { CommandError } from "../command-error.ts";
import { labelOf, mapReferences, type Definition } from "../definition.ts";
import type { LocalTest } from "../tests/load-tests.ts";
import { mapHandoffs } from "../tests/sync-tests.ts";
import { prerequisitesOf, type Change } from "./plan-push.ts";
import { resourcesOf, type Remote, type Workspace } from "./read-workspace.ts";

const REQUESTS_AT_ONCE = 8;
const AFTER_A_FAILURE = "What was published stays. Push again to do the rest.";
const AFTER_A_RACE = `Someone else changed it while this push ran, by another push or in the console.
What was published stays. Push with --dry-run to see how your files differ now. Then pull to take their change, or push again to replace it.`;

interface PushOptions {
  changelog: string | undefined;
  tests: LocalTest[];
  onPublished: (label: string, version: number) => void;
}

/** Saves every draft and test, then publishes. Each write names the revision that the plan saw, so none undoes another's. */
export async function applyPush(
  changes: Change[],
  workspace: Workspace,
  { changelog, tests, onPublished }: PushOptions,
): Promise<void> {
  const drafts = new Map([...workspace.remotes].map(([label, { resource }]) => [label, resource]));
  const live = new Set(
    [...drafts].flatMap(([label, draft]) => (draft.published_version === null ? [] : label)),
  );

  async function save(label: string, definition: Definition): Promise<void> {
    const { kind, body } = mapReferences(definition, (kind, name) => drafts.get(labelOf(kind, name))?.id);
    const draft = drafts.get(label);
    const resources = resourcesOf(workspace, kind);
    const saving = draft
      ? resources.update(draft.id, { ...body, revision: draft.revision })
      : resources.create(body);
    drafts.set(label, await naming<Remote["resource"]>(label, saving));
  }

  async function publish({ label, definition }: Change, note: string | undefined): Promise<number> {
    const { id = "", revision } = drafts.get(label) ?? {};
    const publishing = resourcesOf(workspace, definition.kind).publish(id, { revision, changelog: note });
    const { version } = await naming(label, publishing);
    live.add(label);
    return version;
  }

  // New agents first and empty, so that everything has an id to refer to.
  const edits = changes.filter(({ action }) => action === "create" || action === "update");
  const agentEdits = edits.filter(({ definition }) => definition.kind === "agent");
  for (const { label, action, definition } of agentEdits) {
    if (action === "create")
      drafts.set(label, await naming(label, workspace.client.agents.create({ name: definition.body.name })));
  }
  const toolEdits = edits.filter(({ definition }) => definition.kind === "tool");
  for (const group of [...inGroups(toolEdits), ...inGroups(agentEdits)])
    await Promise.all(group.map(({ label, definition }) => save(label, definition)));

  for (const { tool, test } of tests) {
    const label = labelOf("tool", tool);
    const withIds = mapHandoffs(test, (name) => drafts.get(labelOf("agent", name))?.id);
    await naming(label, workspace.client.tests.put(drafts.get(label)?.id ?? "", withIds), { canRace: false });
  }

  const pending = new Map(changes.map((change) => [change.label, change]));
  const waitsFor = (change: Change): string[] =>
    prerequisitesOf(change).filter(
      (label) => pending.has(label) && !(change.definition.kind === "tool" && live.has(label)),
    );
  while (pending.size > 0) {
    const ready = [...pending.values()].filter((change) => waitsFor(change).length === 0);
    const sizeBefore = pending.size;
    const refusals: CommandError[] = [];
    for (const group of inGroups(ready)) {
      const outcomes = await Promise.all(
        group.map((change) => publish(change, changelog).catch(keepIfTooEarly)),
      );
      for (const [index, { label }] of group.entries()) {
        const outcome = outcomes[index] as number | CommandError;
        if (typeof outcome !== "number") {
          refusals.push(outcome);
          continue;
        }
        onPublished(label, outcome);
        pending.delete(label);
      }
    }
    if (pending.size < sizeBefore) continue;

    // A cycle: a tool hands over to a new agent that leads back to the tool. The agent goes live first, without that.
    const blocker = [...pending.values()]
      .flatMap(waitsFor)
      .find((label) => pending.get(label)?.definition.kind === "agent");
    const change = pending.get(blocker ?? "");
    if (!change) throw refusals[0] as CommandError;
    await save(
      change.label,
      withoutReferences(change.definition.body as AgentDefinition, [...pending.keys()]),
    );
    await publish(change, "Without the tools and handoffs that lead to what was not yet published.");
    await save(change.label, change.definition);
  }
}

function* inGroups(changes: Change[]): Generator<Change[]> {
  for (let start = 0; start < changes.length; start += REQUESTS_AT_ONCE)
    yield changes.slice(start, start + REQUESTS_AT_ONCE);
}

/** The server knows which agent must go live before which, so one that it refuses for another's sake is tried again. */
function keepIfTooEarly(error: unknown): CommandError {
  const issues =
    error instanceof CommandError && error.cause instanceof PatchbayError ? error.cause.issues : [];
  if (issues.some(({ code }) => code === "cannot_answer")) return error as CommandError;
  throw error;
}

function withoutReferences({ name, config }: AgentDefinition, labels: string[]): Definition {
  const stays = (tool: { tool_id: string } | null): boolean =>
    !labels.includes(labelOf("tool", tool?.tool_id ?? ""));
  const handoffs = config.handoffs.filter(({ agent_id }) => !labels.includes(labelOf("agent", agent_id)));
  const kept = { ...config, tools: config.tools.filter(stays), handoffs };
  for (const hook of HOOKS) if (!stays(kept[hook])) kept[hook] = null;
  return { kind: "agent", body: { name, config: kept } };
}

/** For a tool or an agent, a conflict is a newer revision, or a name that was free when the plan was made. */
async function naming<Result>(
  label: string,
  request: Promise<Result>,
  { canRace = true } = {},
): Promise<Result> {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof PatchbayError)) throw error;
    const advice =
      canRace && error instanceof ConflictError ? AFTER_A_RACE : `${error.message}\n${AFTER_A_FAILURE}`;
    const message = `The push stopped at ${label}: ${advice}`;
    throw Object.assign(new CommandError(message), { cause: error });
  }
}
