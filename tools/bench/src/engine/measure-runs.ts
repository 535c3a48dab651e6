import { answerParent } from "../harness/answer-parent.ts";
import { cpuMicroseconds } from "../harness/cpu-microseconds.ts";
import { argumentsOf, verifyRun, type BookingArguments, type RunResult } from "./workload.ts";

const AT_ONCE = 32;
const RUNS_PER_ROUND = 2000;

export const apiUrl = process.argv[2] ?? "";

/** Makes this process a contender, which does the workload with `run`. */
export function measureRuns(run: (args: BookingArguments, toolCallId: string) => Promise<RunResult>): void {
  let started = 0;

  async function runUntil(end: number): Promise<void> {
    while (started < end) {
      const args = argumentsOf(++started);
      verifyRun(args, await run(args, `call_${started}`));
    }
  }

  answerParent(async () => {
    const end = started + RUNS_PER_ROUND;
    const round = () => Promise.all(Array.from({ length: AT_ONCE }, () => runUntil(end)));
    return (await cpuMicroseconds(round)) / RUNS_PER_ROUND;
  });
}
