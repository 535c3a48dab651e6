import type { Trace } from "@patchbay/definitions";

/** The runs that this server has claimed or is claiming. */
export class RunsInFlight {
  // Each is boxed, and its box emptied, because V8 keeps a busy map's discarded tables until its next full
  // collection. They would hold on to most of the finished traces, which triples what reaches the old heap.
  readonly #byId = new Map<string, { result: Promise<Trace> | undefined }>();

  add(id: string, result: Promise<Trace>): void {
    this.#byId.set(id, { result });
  }

  delete(id: string): void {
    const box = this.#byId.get(id);
    if (box) box.result = undefined;
    this.#byId.delete(id);
  }

  get(id: string): Promise<Trace> | undefined {
    return this.#byId.get(id)?.result;
  }

  all(): Promise<Trace>[] {
    return [...this.#byId.values()].flatMap(({ result }) => result ?? []);
  }
}
