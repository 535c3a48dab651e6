import { setTimeout as sleep } from "node:timers/promises";
import { MAX_RUN_SECONDS, type TreeAccess } from "@patchbay/definitions";

/** A run that waits for its turn, or has it. */
export interface QueuedRun {
  id: string;
  /** Of its tool and arguments. */
  digest: string;
  access: TreeAccess;
  /** Once it has started: of those and the userdata that it read then. */
  startedAs?: string;
}

/** Whether a tool writes userdata by what it has read there, so that another's write in between could be lost or ignored. */
export function decidesOnUserdata({ userdataWrites, userdataReads, readsAllUserdata }: TreeAccess): boolean {
  return userdataWrites.length > 0 && (readsAllUserdata || userdataReads.length > 0);
}

/** Orders such runs of one call on this server: each waits for the earlier ones that write what it reads, or the reverse. */
export class KeyQueue {
  readonly #runs = new Map<QueuedRun, Promise<unknown>>();

  /** Gives nothing, and never starts `work`, if the wait is longer than a run may take. */
  async enqueue<Result>(run: QueuedRun, work: () => Promise<Result>): Promise<Result | undefined> {
    const earlier = [...this.#runs].flatMap(([other, over]) =>
      reads(run.access, other.access) || reads(other.access, run.access) ? over : [],
    );
    const result = (earlier.length > 0 ? endInTime(earlier) : Promise.resolve(true)).then((isInTime) =>
      isInTime ? work() : undefined,
    );
    this.#runs.set(run, Promise.allSettled([result]));
    try {
      return await result;
    } finally {
      this.#runs.delete(run);
    }
  }

  /** The run that a new one would repeat. What a waiting run will read is not settled yet, so its arguments alone decide. */
  findEqual(digest: string, startsAs: () => string): string | undefined {
    return [...this.#runs.keys()].find(
      (run) => run.digest === digest && (run.startedAs ?? startsAs()) === startsAs(),
    )?.id;
  }
}

function reads(reader: TreeAccess, writer: TreeAccess): boolean {
  return reader.readsAllUserdata || writer.userdataWrites.some((key) => reader.userdataReads.includes(key));
}

async function endInTime(runs: Promise<unknown>[]): Promise<boolean> {
  const timer = new AbortController();
  const tooLate = sleep(MAX_RUN_SECONDS * 1000, false, { signal: timer.signal }).catch(() => false);
  return Promise.race([Promise.all(runs).then(() => true), tooLate]).finally(() => timer.abort());
}
