import { isShutOut } from "@patchbay/definitions";
import { linesOf, reachableFrom, type Handoff, type Line, type WiredAgent, type Wiring } from "./wiring.ts";

export type Lack =
  { kind: "agent" | "version" | "model" } | { kind: "secret" | "host" | "var"; name: string };

/** A way by which a call can come to an agent that cannot take it. */
export interface DeadEnd {
  /** Equal for the same fault before and after a change. */
  key: string;
  agentId: string;
  lack: Lack;
  /** Without one, the call is any that `via`'s agent can have. */
  line: Line | undefined;
  /** Without one, the line leads straight to the agent. */
  via: (Handoff & { sourceId: string; sourceName: string }) | undefined;
}

/**
 * Every handoff needs a live target, which must be able to talk if its source can. The agents that a line leads to,
 * by any number of handoffs, must all talk, and do with the line's vars. Other calls may bring any vars.
 */
export function findDeadEnds(wiring: Wiring, lines = linesOf(wiring)): DeadEnd[] {
  const deadEnds: DeadEnd[] = [];
  const check = (agentId: string, { line, via }: Pick<DeadEnd, "line" | "via">, mustTalk: boolean): void => {
    for (const lack of lacksOf(wiring, agentId, { mustTalk, vars: line?.vars }))
      deadEnds.push({
        key: JSON.stringify([agentId, lack, line?.label, via?.sourceId]),
        agentId,
        lack,
        line,
        via,
      });
  };
  const checkHandoffs = (sourceId: string, source: WiredAgent, line?: Line): void => {
    const mustTalk = line !== undefined || lacksToTalk(wiring, source).length === 0;
    for (const handoff of source.handoffs) {
      // The line's own agent is checked as that.
      if (handoff.targetId !== line?.agentId)
        check(
          handoff.targetId,
          { line, via: { ...handoff, sourceId, sourceName: source.definition.name } },
          mustTalk,
        );
    }
  };
  for (const line of lines) {
    check(line.agentId, { line, via: undefined }, true);
    for (const [id, agent] of reachableFrom(wiring, line.agentId)) checkHandoffs(id, agent, line);
  }
  for (const [id, agent] of wiring.agents) if (agent !== "unpublished") checkHandoffs(id, agent);
  return deadEnds;
}

function lacksOf(
  wiring: Wiring,
  agentId: string,
  { mustTalk, vars }: { mustTalk: boolean; vars: string[] | undefined },
): Lack[] {
  const agent = wiring.agents.get(agentId);
  if (agent === undefined) return [{ kind: "agent" }];
  if (agent === "unpublished") return [{ kind: "version" }];
  const missingVars = vars ? agent.neededVars.filter((name) => !vars.includes(name)) : [];
  return [
    ...missingVars.map((name): Lack => ({ kind: "var", name })),
    ...(mustTalk ? lacksToTalk(wiring, agent) : []),
  ];
}

function lacksToTalk({ secrets }: Wiring, { model }: WiredAgent): Lack[] {
  if (!model) return [{ kind: "model" }];
  const { key } = model;
  if (!key) return [];
  if (!secrets.has(key.name)) return [{ kind: "secret", name: key.name }];
  return isShutOut(key, secrets) ? [{ kind: "host", name: key.name }] : [];
}
