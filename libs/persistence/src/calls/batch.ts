const MAX_BATCH = 128;

/**
 * Lets concurrent callers share one statement, and so one commit. `execute` answers its inputs in order.
 * While one batch is with the database, the next one gathers.
 */
export function batch<Input, Result>(
  execute: (inputs: Input[]) => Promise<Result[]>,
): (input: Input) => Promise<Result> {
  const waiting: { input: Input; resolve: (result: Result) => void; reject: (error: unknown) => void }[] = [];
  let draining = false;

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const taken = waiting.splice(0, MAX_BATCH);
      try {
        const results = await execute(taken.map(({ input }) => input));
        taken.forEach(({ resolve }, index) => resolve(results[index] as Result));
      } catch (error) {
        for (const { reject } of taken) reject(error);
      }
    }
    draining = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (draining) return;
      draining = true;
      setImmediate(() => void drain());
    });
}
