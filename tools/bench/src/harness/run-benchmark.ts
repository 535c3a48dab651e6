import type { Benchmark, Contender, Round } from "./benchmark.ts";
import { withCleanUp } from "./with-clean-up.ts";

export interface Result extends Pick<Contender, "name" | "role"> {
  rounds: Round[];
}

/** Contenders take turns, in an order that rotates, so that a busy spell on the machine hits them alike. */
export function runBenchmark(benchmark: Benchmark): Promise<Result[]> {
  const { warmUps = 3 } = benchmark;
  return withCleanUp(async (onEnd) => {
    const contenders = await benchmark.start(onEnd);
    const results = contenders.map((contender) => ({ ...contender, rounds: [] as Round[] }));
    for (let round = 0; round < warmUps + benchmark.rounds; round++) {
      const first = round % results.length;
      for (const { measure, rounds } of [...results.slice(first), ...results.slice(0, first)]) {
        const measured = await measure();
        if (round >= warmUps) rounds.push(typeof measured === "number" ? { cost: measured } : measured);
      }
    }
    return results;
  });
}
