import { toolIdsOf, type Dependent, type LivePart, type PlannedChange } from "@patchbay/definitions";
import { findProblems } from "./find-problems.ts";
import {
  agentLabel,
  describeWay,
  liveAgentsOf,
  numberLine,
  reachableFrom,
  type Drafts,
  type SecretNeeds,
  type WiredAgent,
  type Wiring,
} from "./wiring.ts";

const WORST_FIRST: Dependent["effect"][] = ["fails", "may_fail", "changes", "stays"];

interface Plan {
  changes: PlannedChange[];
  before: Wiring;
  after: Wiring;
  /** Needed only for a deletion. */
  drafts: Drafts | undefined;
}

/** What the changes would affect. What they are made to is listed only if it would fail, or for a pin that moves. */
export function findDependents(plan: Plan): Dependent[] {
  const failing = findFailing(plan);
  const found = [
    ...failing,
    ...findUncertain(plan),
    ...findPinning(plan),
    ...findLeadingTo(plan, failing),
    ...findPhoneParts(plan),
    ...findDrafts(plan),
  ].sort((a, b) => WORST_FIRST.indexOf(a.effect) - WORST_FIRST.indexOf(b.effect));

  // Each once, with all the reasons for its worst effect.
  const parts = new Map<string, { dependent: Dependent; messages: Set<string> }>();
  for (const dependent of found) {
    const key = `${dependent.type} ${dependent.id}`;
    const part = parts.get(key) ?? { dependent, messages: new Set() };
    if (part.dependent.effect === dependent.effect) part.messages.add(dependent.message);
    parts.set(key, part);
  }
  return Array.from(parts.values(), ({ dependent, messages }) => ({
    ...dependent,
    message: [...messages].join(" "),
  }));
}

function partOf({ names }: Wiring, type: LivePart["type"], id: string): Omit<LivePart, "message"> {
  return { type, id, name: names.get(id) ?? "" };
}

/** A problem that is there already is not the changes' doing, unless they put it live anew. */
function findFailing({ before, after }: Plan): Dependent[] {
  const keyOf = ({ type, id, message }: LivePart): string => `${type} ${id} ${message}`;
  const known = new Set(findProblems(before).map(keyOf));
  const isReplaced = ({ id }: LivePart): boolean =>
    before.tools.get(id) !== after.tools.get(id) || before.agents.get(id) !== after.agents.get(id);
  return findProblems(after)
    .filter((problem) => isReplaced(problem) || !known.has(keyOf(problem)))
    .map((problem) => ({ ...problem, effect: "fails" }));
}

/** Those that send a secret which loses a host to where only a run can tell. */
function* findUncertain({ before, after }: Plan): Generator<Dependent> {
  const narrowed = [...after.secrets].flatMap(([name, hosts]) => {
    const earlier = before.secrets.get(name) ?? [];
    const losesHost = earlier.length === 0 || earlier.some((host) => !hosts.includes(host));
    return hosts.length > 0 && losesHost ? name : [];
  });
  const risksOf = ({ sends }: SecretNeeds): string[] =>
    narrowed
      .filter((name) => sends.some((send) => send.name === name && send.host === null))
      .map((name) => `chooses as it runs where the secret '${name}' goes.`);
  for (const [id, tool] of after.tools)
    for (const risk of risksOf(tool))
      yield { ...partOf(after, "tool", id), effect: "may_fail", message: `It ${risk}` };
  for (const [id, agent] of liveAgentsOf(after))
    for (const tool of agent.tools.values())
      for (const risk of risksOf(tool))
        yield {
          ...partOf(after, "agent", id),
          effect: "may_fail",
          message: `Its tool '${tool.name}' ${risk}`,
        };
}

/** The agents that pin a tool which changes, or whose pin is moved to a version that is live already. */
function* findPinning({ changes, before, after }: Plan): Generator<Dependent> {
  const movedPins = new Set(
    changes.flatMap((change) =>
      change.action === "agents.updatePin" ? `${change.id} ${change.tool_id}` : [],
    ),
  );
  for (const [id, agent] of liveAgentsOf(after)) {
    const earlier = before.agents.get(id);
    for (const [toolId, pinned] of typeof earlier === "object" ? earlier.tools : []) {
      const [live, next] = [after.tools.get(toolId), agent.tools.get(toolId)];
      const isMoved = movedPins.has(`${id} ${toolId}`) && next?.version !== pinned.version;
      if (!next || (live === before.tools.get(toolId) && !isMoved)) continue;
      const [part, tool] = [partOf(after, "agent", id), `the tool '${after.names.get(toolId)}'`];
      if (next.version === pinned.version) {
        yield { ...part, effect: "stays", message: `It keeps version ${pinned.version} of ${tool}.` };
      } else {
        const version = next.version === null ? "the new version" : `version ${next.version}`;
        yield { ...part, effect: "changes", message: `It moves to ${version} of ${tool}.` };
      }
    }
  }
}

/** The tools, handoffs, numbers and batches by which calls come to an agent that changes or fails. */
function* findLeadingTo({ before, after }: Plan, failing: Dependent[]): Generator<Dependent> {
  const ids = new Set([
    ...liveAgentsOf(after).flatMap(([id, agent]) => (agent === before.agents.get(id) ? [] : id)),
    ...failing.flatMap(({ type, id }) => (type === "agent" ? id : [])),
  ]);
  if (ids.size === 0) return;
  const effect = "changes";
  for (const [id, tool] of after.tools) {
    for (const targetId of tool === before.tools.get(id) ? tool.targetIds : [])
      if (ids.has(targetId))
        yield {
          ...partOf(after, "tool", id),
          effect,
          message: `It hands off to ${agentLabel(after, targetId)}.`,
        };
  }
  for (const [id, agent] of liveAgentsOf(after)) {
    for (const handoff of agent.handoffs) {
      const { targetId } = handoff;
      const message = `${describeWay(handoff)} to ${agentLabel(after, targetId)}.`;
      if (ids.has(targetId) && before.agents.has(id))
        yield { ...partOf(after, "handoff", id), effect, message };
    }
  }
  const lines = [
    ...after.numbers.flatMap(({ id, number, agentId }) =>
      agentId === null ? [] : { id, name: number, line: numberLine(number, agentId) },
    ),
    ...after.batches,
  ];
  for (const { id, name, line } of lines) {
    const targetId = [...reachableFrom(after, line.agentId).keys()].find((reached) => ids.has(reached));
    if (targetId === undefined) continue;
    const way = targetId === line.agentId ? "go" : "can be handed";
    yield {
      type: line.kind,
      id,
      name,
      effect,
      message: `Its calls ${way} to ${agentLabel(after, targetId)}.`,
    };
  }
}

/** The numbers that go with their account, and the agents that a removed number leads to. */
function* findPhoneParts({ before, after }: Plan): Generator<Dependent> {
  const kept = new Set(after.numbers);
  for (const { id, number, accountId, agentId } of before.numbers.filter((one) => !kept.has(one))) {
    if (!after.accounts.some((account) => account.id === accountId))
      yield { type: "number", id, name: number, effect: "fails", message: "It is removed with its account." };
    if (agentId !== null)
      yield {
        ...partOf(after, "agent", agentId),
        effect: "changes",
        message: `It no longer answers ${number}.`,
      };
  }
}

/** The drafts that a deletion leaves unfit to publish. */
function* findDrafts({ changes, after, drafts }: Plan): Generator<Dependent> {
  const deleted = new Map<string, string>();
  for (const change of changes) {
    if (change.action === "secrets.delete") deleted.set(change.name, `the secret '${change.name}'`);
    if (change.action === "tools.delete") deleted.set(change.id, `the tool '${after.names.get(change.id)}'`);
    if (change.action === "agents.delete") deleted.set(change.id, agentLabel(after, change.id));
  }
  const needsOf = ({ secretNames, definition: { config } }: WiredAgent): string[] => [
    ...secretNames,
    ...toolIdsOf(config),
    ...config.handoffs.map(({ agent_id }) => agent_id),
  ];
  const needs = [
    ...Array.from(
      drafts?.tools ?? [],
      ([id, tool]) => ["tool", id, [...tool.secretNames, ...tool.targetIds]] as const,
    ),
    ...Array.from(drafts?.agents ?? [], ([id, agent]) => ["agent", id, needsOf(agent)] as const),
  ];
  for (const [type, id, needed] of needs) {
    for (const key of deleted.has(id) ? [] : needed)
      if (deleted.has(key))
        yield {
          ...partOf(after, type, id),
          effect: "stays",
          message: `Its draft cannot be published until it drops ${deleted.get(key)}.`,
        };
  }
}
