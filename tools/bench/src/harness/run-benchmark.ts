import type { Benchmark, Contender } from "./benchmark.ts";

export interface Result extends Pick<Contender, "name" | "role"> {
  /** One for each round. */
  costs: number[];
}

const WARM_UP_ROUNDS = 3;

/** Contenders take turns, in an order that rotates, so that a busy spell on the machine hits them alike. */
export async function runBenchmark(benchmark: Benchmark): Promise<Result[]> {
  const cleanUps: (() => unknown)[] = [];
  try {
    const contenders = await benchmark.start((cleanUp) => cleanUps.push(cleanUp));
    const results = contenders.map((contender) => ({ ...contender, costs: [] as number[] }));
    for (let round = 0; round < WARM_UP_ROUNDS + benchmark.rounds; round++) {
      const first = round % results.length;
      for (const { measure, costs } of [...results.slice(first), ...results.slice(0, first)]) {
        const cost = await measure();
        if (round >= WARM_UP_ROUNDS) costs.push(cost);
      }
    }
    return results;
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}
