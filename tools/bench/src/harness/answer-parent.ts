/** The other end of `startProcess`. If `answer` throws, the process ends and so does the benchmark. */
export function answerParent(answer: () => unknown): void {
  process.on("message", () => void Promise.resolve(answer()).then((value) => process.send?.(value)));
  process.on("disconnect", () => process.exit());
}
