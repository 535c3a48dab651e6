import type { Finding } from "@patchbay/definitions";
import type { DeadEnd, Lack } from "./find-dead-ends.ts";
import type { Wiring } from "./wiring.ts";

const MAX_FINDINGS = 100;

const OWN_PATHS: Partial<Record<Lack["kind"], string>> = {
  model: "config.model",
  secret: "config.model.api_key",
  host: "config.model.api_key",
  var: "config.vars",
};

/** Findings that name who depends on the agent. Their paths are in the definition of `changedId`. */
export function describeDeadEnds(deadEnds: DeadEnd[], wiring: Wiring, changedId?: string): Finding[] {
  // A handoff that fails on several lines, and off them, is one thing to put right.
  const distinct = new Map<string, DeadEnd>();
  for (const deadEnd of deadEnds) {
    const { agentId, lack, line, via } = deadEnd;
    const fault = JSON.stringify([agentId, lack, via ?? line]);
    if (!distinct.has(fault)) distinct.set(fault, deadEnd);
  }
  return [...distinct.values()].slice(0, MAX_FINDINGS).map((deadEnd) => {
    const { agentId, lack, via } = deadEnd;
    const name = wiring.names.get(agentId) ?? agentId;
    const ownPath = agentId === changedId ? OWN_PATHS[lack.kind] : undefined;
    return {
      path: ownPath ?? (via && via.sourceId === changedId ? via.path : ""),
      code: "cannot_answer",
      message: `The agent '${name}' ${describeDuty(deadEnd)}, so ${describeNeed(deadEnd)}`,
    };
  });
}

function describeDuty({ line, via }: DeadEnd): string {
  if (!via) return `${line?.kind === "batch" ? "makes the calls of" : "answers"} ${line?.label}`;
  const calls = line ? `the calls of ${line.label}` : "calls";
  return `takes ${calls} from ${via.label} of the agent '${via.sourceName}'`;
}

function describeNeed({ lack, line }: DeadEnd): string {
  switch (lack.kind) {
    case "agent":
      return "it must exist.";
    case "version":
      return "it must be published first.";
    case "model":
      return "it needs a model.";
    case "secret":
      return `its model needs the secret '${lack.name}', which does not exist.`;
    case "host":
      return `its model must be among the allowed hosts of the secret '${lack.name}'.`;
    case "var":
      return `it needs the var '${lack.name}'. ${line?.kind === "batch" ? "The batch does not bring it" : "An incoming call brings no vars"}: give it a default.`;
  }
}
