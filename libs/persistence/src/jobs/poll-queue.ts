import { setTimeout as delay } from "node:timers/promises";

const POLL_MS = 1_000;
const STOP_WAIT_MS = 30_000;

export interface QueuePoller {
  wake(): void;
  /** Takes no more jobs, and gives those under way time to finish. */
  stop(): Promise<void>;
}

/**
 * Keeps up to `concurrency` jobs running. pg-boss's own workers pause between jobs, poll once per slot, and
 * leave a rejection unhandled when they cannot record an outcome.
 */
export function pollQueue<Job>(options: {
  fetch: (limit: number) => Promise<Job[]>;
  handle: (job: Job) => Promise<void>;
  concurrency: number;
  onError: (error: unknown) => void;
}): QueuePoller {
  const { fetch, handle, concurrency, onError } = options;
  const running = new Set<Promise<void>>();
  let stopped = false;
  let wake = () => {};

  function start(job: Job): void {
    const run = handle(job)
      .catch(onError)
      .finally(() => {
        running.delete(run);
        wake();
      });
    running.add(run);
  }

  async function poll(): Promise<void> {
    while (!stopped) {
      // Made before the fetch, so that a wake during it is not lost.
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const timer = setTimeout(wake, POLL_MS);
      const free = concurrency - running.size;
      if (free > 0) await fetch(free).then((jobs) => jobs.forEach(start), onError);
      await woken;
      clearTimeout(timer);
    }
    await Promise.all(running);
  }

  const finished = poll();
  return {
    wake: () => wake(),
    stop() {
      stopped = true;
      wake();
      return Promise.race([finished, delay(STOP_WAIT_MS, undefined, { ref: false })]);
    },
  };
}
