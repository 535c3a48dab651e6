import type { Field, UserdataPatch } from "@patchbay/definitions";
import { assertUserdataFits, type RunBag } from "@patchbay/engine";
import { setMember, type JsonObject } from "@patchbay/json";
import { fieldBytes, toFields, type Writer } from "./fields.ts";

/**
 * A call's userdata. For each key the later write wins, so writes from this server and from the database
 * can arrive in any order, and more than once.
 */
export class Bag {
  bytes = 1;
  readonly fields = new Map<string, Field>();
  readonly #unsaved = new Map<string, Field>();
  #values: JsonObject = {};
  /** Whether anyone may hold `#values`. Writes with no read between them share one copy. */
  #isShared = false;

  /** Never changes once it is handed out, so holding on to it is a snapshot. */
  get values(): JsonObject {
    this.#isShared = true;
    return this.#values;
  }

  /** Writes all of the patch or, if the bag would be too large, throws and writes none of it. */
  write(patch: UserdataPatch, writer: Writer): void {
    const fields = toFields(patch, writer, this.fields);
    assertUserdataFits(fields.reduce((bytes, field) => bytes + this.#growthBy(field), this.bytes));
    this.absorb(fields);
    for (const field of fields) this.#unsaved.set(field.key, field);
  }

  /** The bag as a run sees it. */
  writtenBy(writer: Writer): RunBag {
    return { read: () => this.values, write: (set) => this.write({ set }, writer) };
  }

  /** Takes in fields that are already stored. */
  absorb(fields: Field[]): void {
    const values = this.#isShared ? { ...this.#values } : this.#values;
    for (const field of fields) {
      if (field.written_at <= (this.fields.get(field.key)?.written_at ?? 0)) continue;
      this.bytes += this.#growthBy(field);
      this.fields.set(field.key, field);
      if (field.value === undefined) delete values[field.key];
      else setMember(values, field.key, field.value);
    }
    this.#values = values;
    this.#isShared = false;
  }

  /** Includes the writes of runs still in flight: whoever is told of the bag is told of those too. */
  unsaved(): Field[] {
    return [...this.#unsaved.values()];
  }

  markSaved(fields: Field[]): void {
    for (const field of fields) if (this.#unsaved.get(field.key) === field) this.#unsaved.delete(field.key);
  }

  #growthBy(field: Field): number {
    return fieldBytes(field) - fieldBytes(this.fields.get(field.key));
  }
}
