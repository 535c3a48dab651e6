import { setTimeout } from "node:timers/promises";

/** Runs `task` after each pause, one run at a time. The returned function stops it, and waits for a run under way. */
export function repeatEvery(
  pauseMs: number,
  task: () => Promise<unknown>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stopping = new AbortController();
  const pause = () => setTimeout(pauseMs, true, { signal: stopping.signal, ref: false }).catch(() => false);
  const finished = (async () => {
    while (await pause()) await task().catch(onError);
  })();
  return () => {
    stopping.abort();
    return finished;
  };
}
