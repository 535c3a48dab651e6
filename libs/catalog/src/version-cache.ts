import { LRUCache } from "lru-cache";

/** What is derived from published versions. They never change, so nothing here is ever stale. */
export class VersionCache<Value> {
  readonly #entries = new LRUCache<string, Promise<Value>>({ max: 2000 });
  readonly #load: (id: string, version: number) => Promise<Value>;

  constructor(load: (id: string, version: number) => Promise<Value>) {
    this.#load = load;
  }

  /** Concurrent misses share one load, and a load that fails is not remembered. */
  get(id: string, version: number): Promise<Value> {
    const key = `${id} ${version}`;
    let entry = this.#entries.get(key);
    if (!entry) {
      entry = this.#load(id, version);
      this.#entries.set(key, entry);
      entry.catch(() => this.#entries.delete(key));
    }
    return entry;
  }
}
