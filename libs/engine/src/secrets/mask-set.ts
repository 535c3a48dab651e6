import { ESCAPED_LETTER } from "./read-escapes.ts";
import { MIN_UNMISTAKABLE_LENGTH } from "./short-values.ts";
import { credentialsIn, spellingsOf } from "./spellings.ts";
import { TextIndex } from "./text-index.ts";

export interface Masked {
  name: string;
  value: string;
  /**
   * A `secret` is the workspace's. A `sensitive` value is one that the run came by and treats alike. A `token` is
   * from a field with a token's name: it is hidden from readers, and stays whole as data.
   */
  kind: "secret" | "sensitive" | "token";
  /** What takes its place, if that is more than `[redacted:NAME]`. */
  shownAs?: string;
}

const MAX_CLUES = 500;
const ANYTHING = /^/;

/** Values to mask, indexed by each of their spellings. */
export class MaskSet {
  /** Long spellings have an index of their own, since one short one would make a search look at every position. */
  long: TextIndex<Masked> | undefined;
  short: TextIndex<Masked> | undefined;
  shortest = Infinity;
  hasNumbers = false;
  readonly #kinds = new Map<string, Masked["kind"]>();
  readonly #clues = new Set<string>();
  #anyClue: RegExp | undefined;

  static ofSecrets(secrets: { name: string; value: string }[]): MaskSet {
    const set = new MaskSet();
    // Whole values first, so that each keeps its own name where it is also part of another.
    for (const { name, value } of secrets) set.add({ name, value, kind: "secret" });
    for (const { name, value: stored } of secrets)
      for (const value of credentialsIn(stored)) set.add({ name, value, kind: "secret" });
    return set;
  }

  add(masked: Masked): void {
    const { value, kind } = masked;
    // The first name holds, unless the value is now to be kept out of data too.
    const replaces = (known: Masked["kind"] | undefined): boolean =>
      known === undefined || (known === "token" && kind !== "token");
    if (value === "" || !replaces(this.#kinds.get(value))) return;
    this.#kinds.set(value, kind);
    this.hasNumbers ||= /^[\d.-]+$/.test(value);
    const choose = (known: Masked | undefined): Masked => (known && !replaces(known.kind) ? known : masked);
    for (const spelling of spellingsOf(value)) {
      const index =
        spelling.length < MIN_UNMISTAKABLE_LENGTH
          ? (this.short ??= new TextIndex(1))
          : (this.long ??= new TextIndex(8));
      index.add(spelling, choose);
      this.shortest = Math.min(this.shortest, spelling.length);
      if (this.#clues.size <= MAX_CLUES) this.#clues.add(clueOf(spelling));
    }
    this.#anyClue = undefined;
  }

  /** Rules out nearly every text that holds none of the values, at a fraction of the cost of a search. */
  get anyClue(): RegExp {
    return (this.#anyClue ??=
      this.#clues.size > MAX_CLUES
        ? ANYTHING
        : new RegExp([...this.#clues, ESCAPED_LETTER.source].join("|")));
  }
}

/** A pattern for a spelling's first few characters, which is content with the start of an escape in place of a symbol. */
function clueOf(spelling: string): string {
  const start = /[A-Za-z\d][^]{0,9}/.exec(spelling)?.[0] ?? "";
  let open = 0;
  const pattern = start.replace(/[^A-Za-z\d]/g, (symbol) => {
    open++;
    return `(?:[%&\\\\]|\\u${symbol.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
  return pattern + ")".repeat(open);
}
