import type { OnEnd } from "./benchmark.ts";

/** Whatever `work` gives to `onEnd` runs when it ends, however it does, last first. */
export async function withCleanUp<Result>(work: (onEnd: OnEnd) => Promise<Result>): Promise<Result> {
  const cleanUps: (() => unknown)[] = [];
  try {
    return await work((cleanUp) => cleanUps.push(cleanUp));
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}
