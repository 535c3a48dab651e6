import type { Field, UserdataPatch } from "@patchbay/definitions";
import { assertUserdataFits, type RunBag } from "@patchbay/engine";
import { CopyOnWriteObject, setMember, type JsonObject } from "@patchbay/json";
import { isPageKey, storedBytes, toFields, type Writer } from "@patchbay/contacts";

/**
 * A call's userdata. For each key the later write wins, so writes from this server and from the database
 * can arrive in any order, and more than once.
 */
export class Bag {
  bytes = 1;
  readonly fields = new Map<string, Field>();
  readonly #unsaved = new Map<string, Field>();
  readonly #values = new CopyOnWriteObject();
  readonly #hasPage: boolean;

  constructor({ hasPage = false } = {}) {
    this.#hasPage = hasPage;
  }

  /** Never changes once it is handed out, so holding on to it is a snapshot. */
  get values(): JsonObject {
    return this.#values.snapshot();
  }

  /** Writes all of the patch or, if the bag would be too large, throws and writes none of it. */
  write(patch: UserdataPatch, writer: Writer): void {
    const fields = toFields(patch, writer, this.fields);
    const growth = fields.reduce((bytes, field) => bytes + this.#growthBy(field), 0);
    // Two servers' writes can take it past the limit together, and it must still be able to shrink.
    if (growth > 0) assertUserdataFits(this.bytes + growth);
    if (this.#hasPage) {
      for (const field of fields) {
        const before = this.fields.get(field.key);
        if (before && isPageKey(before)) field.page_key = true;
      }
    }
    this.add(fields);
  }

  /** Takes in fields that are not stored yet. */
  add(fields: Field[]): void {
    this.absorb(fields);
    for (const field of fields) this.#unsaved.set(field.key, field);
  }

  /** The bag as a run sees it, and what that run has written to it. */
  writtenBy(writer: Writer): RunBag & { written: JsonObject } {
    const written: JsonObject = {};
    return {
      written,
      read: () => this.values,
      write: (set, defaultKeys) => {
        this.write({ set }, { defaultKeys, ...writer });
        for (const [key, value] of Object.entries(set)) setMember(written, key, value);
      },
    };
  }

  /** Takes in fields that are already stored. */
  absorb(fields: Field[]): void {
    for (const field of fields) {
      if (field.written_at <= (this.fields.get(field.key)?.written_at ?? 0)) continue;
      this.bytes += this.#growthBy(field);
      this.fields.set(field.key, field);
      this.#values.set(field.key, field.value);
    }
  }

  /** Includes the writes of runs still in flight: whoever is told of the bag is told of those too. */
  unsaved(): Field[] {
    return [...this.#unsaved.values()];
  }

  markSaved(fields: Field[]): void {
    for (const field of fields) if (this.#unsaved.get(field.key) === field) this.#unsaved.delete(field.key);
  }

  #growthBy(field: Field): number {
    return storedBytes(field) - storedBytes(this.fields.get(field.key));
  }
}
