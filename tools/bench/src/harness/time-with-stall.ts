import { median } from "./figures.ts";
import { medianMs } from "./median-ms.ts";

/** How long `work` takes alone, and then the longest that `probe` waits while it runs, as a live call would. */
export async function timeWithStall(
  work: () => Promise<unknown>,
  probe: () => Promise<unknown>,
): Promise<[answerMs: number, stallMs: number]> {
  const stalls: number[] = [];
  const answerMs = await medianMs(work);
  await medianMs(async () => {
    let [isAnswered, longest] = [false, 0];
    const answered = work().finally(() => (isAnswered = true));
    while (!isAnswered) {
      const askedAt = performance.now();
      await probe();
      longest = Math.max(longest, performance.now() - askedAt);
    }
    await answered;
    stalls.push(longest);
  });
  return [answerMs, median(stalls)];
}
