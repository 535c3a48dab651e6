import { median } from "./figures.ts";

const TRIES = 11;
const PATIENCE_MS = 2000;

/** The median of eleven tries, or of three if they are slow. */
export async function medianMs(work: () => unknown): Promise<number> {
  const times: number[] = [];
  const endAt = performance.now() + PATIENCE_MS;
  while (times.length < 3 || (times.length < TRIES && performance.now() < endAt)) {
    const startedAt = performance.now();
    await work();
    times.push(performance.now() - startedAt);
  }
  return median(times);
}
