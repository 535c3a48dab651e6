import { walkOperations, type Operation } from "@patchbay/definitions";
import { isSame } from "../../drafts/merge-drafts.ts";
import type { StepMock } from "./test-inputs.ts";

export function httpSteps(operations: Operation[]): (StepMock & { step: string })[] {
  return [...walkOperations(operations)].flatMap(({ operation, path }) =>
    operation.kind === "http" ? { step: path.join("."), config: operation.config } : [],
  );
}

/** Surest first. A step has no id, so one that was moved is known by what it sends, and an edited one by its place. */
const LIKENESSES: ((known: StepMock, step: StepMock) => boolean)[] = [
  (known, { config }) => known.config === config,
  (known, { config }) => isSame(known.config, config),
  (known, { config: { method, url } }) =>
    known.step !== undefined && known.config.method === method && known.config.url === url,
  (known, { step }) => known.step === step,
];

/** Moves each mock to where its step is now, and adds one for each new step. Each keeps its index, also while it is removed. */
export function followSteps(known: StepMock[], operations: Operation[]): StepMock[] {
  const unclaimed = new Set<StepMock>(httpSteps(operations));
  const found = new Map<StepMock, StepMock>();
  for (const isLike of LIKENESSES) {
    for (const one of known) {
      const step = found.has(one) ? undefined : [...unclaimed].find((other) => isLike(one, other));
      if (step && unclaimed.delete(step)) found.set(one, step);
    }
  }
  return [...known.map((one) => ({ ...one, ...(found.get(one) ?? { step: undefined }) })), ...unclaimed];
}
