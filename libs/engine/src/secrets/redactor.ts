import { setMember, type JsonObject, type JsonValue } from "@patchbay/json";
import { MaskSet, type Masked } from "./mask-set.ts";
import { moveToEscaped, readingsOf } from "./read-escapes.ts";
import {
  isDistinctive,
  isWholeWord,
  MIN_UNMISTAKABLE_LENGTH,
  readsAsCredential,
  type Use,
} from "./short-values.ts";
import type { Match, TextIndex } from "./text-index.ts";

const MIN_PREVIEWED_LENGTH = 4096;
const UNSEARCHED: Masked = { name: "", value: "", kind: "sensitive", shownAs: "[redacted]" };

/** Replaces known values with `[redacted:NAME]`, however they are encoded. */
export class Redactor {
  readonly #indexes: TextIndex<Masked>[] = [];
  readonly #clues: RegExp[] = [];
  #clean: WeakSet<object> | undefined;
  readonly #use: Use;
  readonly #shortest: number = Infinity;
  readonly #masksNumbers: boolean = false;

  constructor(sets: MaskSet[], use: Use) {
    this.#use = use;
    for (const { long, short, shortest, hasNumbers, anyClue } of sets) {
      if (!long && !short) continue;
      this.#clues.push(anyClue);
      if (long) this.#indexes.push(long);
      if (short) this.#indexes.push(short);
      this.#shortest = Math.min(this.#shortest, shortest);
      this.#masksNumbers ||= hasNumbers;
    }
  }

  /** For what a service says when it refuses a request. */
  static forSecrets(secrets: { name: string; value: string }[]): Redactor {
    return new Redactor([MaskSet.ofSecrets(secrets)], "failure");
  }

  text(text: string): string {
    return this.#text(text);
  }

  /** The names of the values that `text` holds. */
  find(text: string): string[] {
    return this.#mayMatch(text) ? [...new Set(this.#search(text).map(({ entry }) => entry.name))] : [];
  }

  /** Returns `value` itself when it holds nothing to mask. */
  value<Value>(value: Value): Value {
    return this.#indexes.length === 0 ? value : (this.#json(value as JsonValue, "") as Value);
  }

  /** One look at the JSON text of a large value can spare it the walks for the trace and for the model. */
  preview(value: object, json: string): void {
    if (json.length < MIN_PREVIEWED_LENGTH || this.#masksNumbers || this.#mayMatch(json)) return;
    (this.#clean ??= new WeakSet()).add(value);
  }

  #text(text: string, key?: string): string {
    if (!this.#mayMatch(text)) return text;
    let masked = "";
    let copiedTo = 0;
    // The longer first, so that a secret which starts with another is masked whole.
    for (const { entry, start, end } of this.#search(text, key).sort(
      (a, b) => a.start - b.start || b.end - a.end,
    )) {
      if (end <= copiedTo) continue;
      masked += text.slice(copiedTo, start) + (entry.shownAs ?? `[redacted:${entry.name}]`);
      copiedTo = end;
    }
    return masked + text.slice(copiedTo);
  }

  #mayMatch(text: string): boolean {
    if (text.length < this.#shortest) return false;
    for (const clue of this.#clues) if (clue.test(text)) return true;
    return false;
  }

  #search(text: string, key?: string): Match<Masked>[] {
    let found: Match<Masked>[] = [];
    const readings = readingsOf(text);
    for (const index of this.#indexes) {
      for (const [depth, reading] of readings.entries()) {
        const matches = index.search(reading, (match) => this.#accepts(match, reading, key), UNSEARCHED);
        if (matches.length === 0) continue;
        for (let layer = depth - 1; layer >= 0; layer--) moveToEscaped(readings[layer]!, matches);
        found = found.concat(matches);
      }
    }
    return found;
  }

  #accepts(match: Match<Masked>, text: string, key?: string): boolean {
    const { entry, start, end } = match;
    if (entry.kind === "token" && this.#use === "data") return false;
    if (end - start >= MIN_UNMISTAKABLE_LENGTH) return true;
    // The run itself put it there, with whatever around it.
    if (entry.kind !== "token" && this.#use === "request") return true;
    if (!isWholeWord(text, start, end)) return false;
    return (
      entry.kind === "sensitive" ||
      isDistinctive(entry.value) ||
      readsAsCredential(text, match, this.#use, key)
    );
  }

  #json(value: JsonValue, key: string): JsonValue {
    if (typeof value === "string") return this.#text(value, key);
    if (typeof value === "number" && this.#masksNumbers) {
      const masked = this.#text(String(value), key);
      return masked === String(value) ? value : masked;
    }
    if (typeof value !== "object" || value === null || this.#clean?.has(value)) return value;
    return Array.isArray(value) ? this.#array(value) : this.#object(value);
  }

  // Every answer passes through these two, and few hold a secret, so they allocate nothing until they find one.

  #array(array: JsonValue[]): JsonValue[] {
    let copy: JsonValue[] | undefined;
    for (let index = 0; index < array.length; index++) {
      const masked = this.#json(array[index]!, "");
      if (masked !== array[index]) (copy ??= [...array])[index] = masked;
    }
    return copy ?? array;
  }

  #object(object: JsonObject): JsonObject {
    let copy: JsonObject | undefined;
    let unchanged = 0;
    for (const key in object) {
      const member = object[key]!;
      const maskedKey = this.#text(key);
      const masked = this.#json(member, key);
      if (!copy && maskedKey === key && masked === member) unchanged++;
      else
        setMember(
          (copy ??= Object.fromEntries(Object.entries(object).slice(0, unchanged))),
          maskedKey,
          masked,
        );
    }
    return copy ?? object;
  }
}
