import { describeShutOut, isShutOut, type LivePart } from "@patchbay/definitions";
import { findDeadEnds, type DeadEnd, type Lack } from "./find-dead-ends.ts";
import { agentLabel, describeWay, liveAgentsOf, type SecretNeeds, type Wiring } from "./wiring.ts";

/** All that is live and cannot work, or not wholly: one entry for each reason. */
export function findProblems(wiring: Wiring): LivePart[] {
  const problems: LivePart[] = [];
  const add = (part: Omit<LivePart, "message">, messages: string[]): void => {
    for (const message of new Set(messages)) problems.push({ ...part, message });
  };
  const nameOf = (id: string): string => wiring.names.get(id) ?? "";
  const deadEnds = new Map<string | undefined, string[]>();
  for (const deadEnd of findDeadEnds(wiring)) {
    const owner = deadEnd.line?.label ?? deadEnd.via?.sourceId;
    if (!deadEnds.has(owner)) deadEnds.set(owner, []);
    deadEnds.get(owner)?.push(describeDeadEnd(deadEnd, wiring));
  }

  for (const [id, tool] of wiring.tools) {
    add({ type: "tool", id, name: nameOf(id) }, [
      ...secretProblemsOf(tool, wiring),
      ...tool.targetIds
        .filter((targetId) => !wiring.agents.has(targetId))
        .map(
          (targetId) => `It hands off to ${agentLabel(wiring, targetId)}${describeLack({ kind: "agent" })}.`,
        ),
    ]);
  }
  for (const [id, agent] of liveAgentsOf(wiring)) {
    add({ type: "agent", id, name: nameOf(id) }, [
      ...secretProblemsOf(agent, wiring),
      ...[...agent.tools.values()].flatMap((tool) =>
        secretProblemsOf(tool, wiring).map((problem) => `Its tool '${tool.name}' fails. ${problem}`),
      ),
      ...agent.unmetPlatformVars.map(
        (name) =>
          `Calls from other platforms are refused, since they bring no value for the variable '${name}'.`,
      ),
    ]);
    add({ type: "handoff", id, name: nameOf(id) }, deadEnds.get(id) ?? []);
  }

  const ofAccounts = new Map(wiring.accounts.map((one) => [one.id, secretProblemsOf(one, wiring)]));
  for (const { id, name } of wiring.accounts)
    add({ type: "phone_account", id, name }, ofAccounts.get(id) ?? []);
  const ofNumbers = new Map<string, string[]>();
  for (const { id, number, accountId } of wiring.numbers) {
    const own = ofAccounts.get(accountId)?.length ? ["Its Twilio account fails."] : [];
    ofNumbers.set(number, own);
    add({ type: "number", id, name: number }, [...own, ...(deadEnds.get(number) ?? [])]);
  }
  for (const { id, name, from, line } of wiring.batches) {
    add({ type: "batch", id, name }, [
      ...(ofNumbers.get(from) ?? [`It calls from ${from}, which is removed.`]),
      ...(deadEnds.get(line.label) ?? []),
    ]);
  }
  return problems;
}

function secretProblemsOf({ secretNames, sends }: SecretNeeds, { secrets }: Wiring): string[] {
  return [
    ...secretNames.filter((name) => !secrets.has(name)).map((name) => `The secret '${name}' is deleted.`),
    ...sends.filter((send) => isShutOut(send, secrets)).map(describeShutOut),
  ];
}

function describeDeadEnd({ agentId, lack, line, via }: DeadEnd, wiring: Wiring): string {
  const way = !via ? "Its calls go" : line ? "Its calls can be handed" : describeWay(via);
  return `${way} to ${agentLabel(wiring, agentId)}${describeLack(lack)}.`;
}

function describeLack(lack: Lack): string {
  switch (lack.kind) {
    case "agent":
      return ", which is deleted";
    case "version":
      return ", which is not published";
    case "model":
      return ", which has no model";
    case "secret":
      return `, whose model needs the deleted secret '${lack.name}'`;
    case "host":
      return `, whose model is not among the allowed hosts of the secret '${lack.name}'`;
    case "var":
      return `, whose required variable '${lack.name}' has no default`;
  }
}
