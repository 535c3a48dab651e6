import { setMember, type JsonObject, type JsonValue } from "@patchbay/json";
import { MIN_MASKED_LENGTH, secretPattern } from "./secret-pattern.ts";

export interface Masked {
  name: string;
  value: string;
  /** Matches only where no letter or digit touches it. */
  wholeWord?: boolean;
}

/** Replaces known values with `[redacted:NAME]`, however they are encoded. */
export class Redactor {
  readonly #masked: Masked[];
  readonly #pattern: RegExp;
  readonly #shortest: number;
  readonly #masksNumbers: boolean;

  constructor(masked: Masked[]) {
    // Longest first, so that a secret which starts with another is masked whole.
    this.#masked = masked.filter(({ value }) => value !== "").sort((a, b) => b.value.length - a.value.length);
    const groups = this.#masked.map(({ value, wholeWord }) =>
      wholeWord ? `(?<![a-z0-9])(${secretPattern(value)})(?![a-z0-9])` : `(${secretPattern(value)})`,
    );
    this.#pattern = new RegExp(groups.join("|"), "gi");
    this.#shortest = this.#masked.at(-1)?.value.length ?? Infinity;
    this.#masksNumbers = this.#masked.some(({ value }) => /^[\d.-]+$/.test(value));
  }

  /** For the values that are long enough to be masked everywhere. */
  static forSecrets(masked: Masked[]): Redactor {
    return new Redactor(
      masked.filter(({ value, wholeWord }) => wholeWord || value.length >= MIN_MASKED_LENGTH),
    );
  }

  text(text: string): string {
    // A failed test and a replace both leave `lastIndex` at 0.
    if (text.length < this.#shortest || !this.#pattern.test(text)) return text;
    return text.replace(this.#pattern, (_, ...groups: unknown[]) => `[redacted:${this.#nameOf(groups)}]`);
  }

  /** The names of the values that `text` holds. */
  find(text: string): string[] {
    if (text.length < this.#shortest) return [];
    return [...new Set(Array.from(text.matchAll(this.#pattern), (match) => this.#nameOf(match.slice(1))))];
  }

  /** Returns `value` itself when it holds nothing to mask. */
  value<Value>(value: Value): Value {
    return this.#masked.length === 0 ? value : (this.#json(value as JsonValue) as Value);
  }

  #json(value: JsonValue): JsonValue {
    if (typeof value === "string") return this.text(value);
    if (typeof value === "number" && this.#masksNumbers) {
      const masked = this.text(String(value));
      return masked === String(value) ? value : masked;
    }
    if (typeof value !== "object" || value === null) return value;
    return Array.isArray(value) ? this.#array(value) : this.#object(value);
  }

  // Every answer passes through these two, and few hold a secret, so they allocate nothing until they find one.

  #array(array: JsonValue[]): JsonValue[] {
    let copy: JsonValue[] | undefined;
    for (let index = 0; index < array.length; index++) {
      const masked = this.#json(array[index]!);
      if (masked !== array[index]) (copy ??= [...array])[index] = masked;
    }
    return copy ?? array;
  }

  #object(object: JsonObject): JsonObject {
    let copy: JsonObject | undefined;
    let unchanged = 0;
    for (const key in object) {
      const member = object[key]!;
      const maskedKey = this.text(key);
      const masked = this.#json(member);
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

  #nameOf(groups: unknown[]): string {
    return this.#masked[groups.findIndex((group) => group !== undefined)]?.name ?? "";
  }
}
