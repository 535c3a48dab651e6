export type Enqueue = <Result>(task: () => Promise<Result>) => Promise<Result>;

/** Runs the tasks that it is given one at a time, in their order. */
export function oneAtATime(): Enqueue {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}
