import { oneAtATime, type Enqueue } from "../one-at-a-time.ts";

/** A larger one would save little for each row, and its callers would move on as one crowd that waits for its last. */
const MAX_BATCH = 32;

/**
 * Lets concurrent callers share one statement, and so one commit. `execute` answers its inputs in order.
 * A batch gathers until it has its turn, which is when the one before it is back from the database.
 */
export function batch<Input, Result>(
  execute: (inputs: Input[]) => Promise<Result[]>,
  enqueue: Enqueue = oneAtATime(),
): (input: Input) => Promise<Result> {
  const waiting: { input: Input; resolve: (result: Result) => void; reject: (error: unknown) => void }[] = [];

  async function send(): Promise<void> {
    const taken = waiting.splice(0, MAX_BATCH);
    if (waiting.length > 0) void enqueue(send);
    try {
      const results = await execute(taken.map(({ input }) => input));
      // Later, so that the database is at work on the next batch while these callers go on.
      setImmediate(() => taken.forEach(({ resolve }, index) => resolve(results[index] as Result)));
    } catch (error) {
      for (const { reject } of taken) reject(error);
    }
  }

  return (input) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ input, resolve, reject }) === 1) setImmediate(() => void enqueue(send));
    });
}
