import type { Dependent, Impact, ImpactInput, LivePart } from "@patchbay/sdk";
import { labelOf, mapReferences } from "../definition.ts";
import { paint } from "../paint.ts";
import type { Change } from "./plan-push.ts";
import type { Workspace } from "./read-workspace.ts";

const NOUNS: Record<LivePart["type"], string> = {
  tool: "tool",
  agent: "agent",
  handoff: "handoff from",
  number: "number",
  batch: "batch",
  phone_account: "phone account",
};
const VERBS: Record<Dependent["effect"], string> = {
  fails: "breaks",
  may_fail: "may break",
  changes: "affects",
  stays: "leaves",
};

/** Asks what all the changes together would affect. What is new has its label for an id. */
export function previewPush(changes: Change[], { client, remotes }: Workspace): Promise<Impact> {
  const idOf = (label: string): string => remotes.get(label)?.resource.id ?? label;
  const planned = changes.map(({ label, definition }): ImpactInput["changes"][number] => {
    const { kind, body } = mapReferences(definition, (kind, name) => idOf(labelOf(kind, name)));
    return kind === "tool"
      ? { action: "tools.publish", id: idOf(label), definition: body }
      : { action: "agents.publish", id: idOf(label), definition: body };
  });
  // An agent pins what is live when its turn comes.
  const isTool = ({ action }: (typeof planned)[number]): number => Number(action === "tools.publish");
  return client.impact.preview({ changes: planned.sort((a, b) => isTool(b) - isTool(a)) });
}

/** Leaves out what the list of changes says already. */
export function printDependents(dependents: Dependent[], changes: Change[]): void {
  const pushed = new Set(changes.map(({ label }) => label));
  for (const dependent of dependents) {
    const { effect, message } = dependent;
    if (effect !== "fails" && pushed.has(labelOfPart(dependent))) continue;
    const line = `${VERBS[effect]} ${labelOfPart(dependent)}: ${message}`;
    console.log(paint(effect === "fails" ? "red" : undefined, line));
  }
}

export function printProblems(problems: LivePart[]): void {
  for (const problem of problems)
    console.error(paint(undefined, `warning: ${labelOfPart(problem)}: ${problem.message}`));
}

function labelOfPart({ type, name }: LivePart): string {
  return `${NOUNS[type]} ${name}`;
}
