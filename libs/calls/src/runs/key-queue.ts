/** A run that waits for its turn, or has it. */
export interface QueuedRun {
  id: string;
  /** Of its tool and arguments. */
  digest: string;
  /** Once it has started: of those and the userdata that it read then. */
  startedAs?: string;
}

/** Orders one call's runs on this server: each waits for the earlier ones that share a key with it. */
export class KeyQueue {
  readonly #lastOf = new Map<string, Promise<void>>();
  readonly #runs = new Set<QueuedRun>();

  async inTurn<Result>(run: QueuedRun, keys: string[], work: () => Promise<Result>): Promise<Result> {
    const result = Promise.all(keys.flatMap((key) => this.#lastOf.get(key) ?? [])).then(work);
    const over = result.then(
      () => {},
      () => {},
    );
    for (const key of keys) this.#lastOf.set(key, over);
    this.#runs.add(run);
    await over;
    this.#runs.delete(run);
    for (const key of keys) if (this.#lastOf.get(key) === over) this.#lastOf.delete(key);
    return result;
  }

  /** The run that a new one would repeat. What a waiting run will read is not settled yet, so its arguments alone decide. */
  findEqual(digest: string, startsAs: () => string): string | undefined {
    return [...this.#runs].find(
      (run) => run.digest === digest && (run.startedAs ?? startsAs()) === startsAs(),
    )?.id;
  }
}
