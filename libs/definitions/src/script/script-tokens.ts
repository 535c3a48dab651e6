import jsTokens, { type Token as RawToken } from "js-tokens";

interface Token {
  type: RawToken["type"];
  text: string;
  offset: number;
  /** The bracket that it is in, or -1. */
  parent: number;
  /** For a bracket that opens, the one that closes it. Otherwise the token itself. */
  end: number;
}

const UNSEEN = /Comment|WhiteSpace|LineTerminator/;
const OPENING = new Set(["(", "[", "{"]);
const CLOSING = new Set([")", "]", "}"]);
/** TypeScript's `a! / b`, where JavaScript would have a regular expression. */
const NON_NULL_BEFORE_DIVISION = /(?<=[\w$)\]])!(?=\s*\/)/g;
const TYPE_OPERATORS = new Set([".", "|", "&", "=>"]);
const MAX_TYPE_TOKENS = 200;

/** A script as tokens with matched brackets. Unlike a parser of TypeScript, this takes linear time on any source. */
export class ScriptTokens {
  readonly #source: string;
  readonly #tokens: Token[] = [];
  readonly #words = new Map<string, number[]>();
  readonly #variables = new Map<string, number[]>();
  readonly #strings = new Map<string | undefined, number[]>();
  /** False if some code may have been taken for text, or a name is spelled with escapes. */
  readonly isClear: boolean = true;

  constructor(source: string) {
    this.#source = source;
    const open: number[] = [];
    let offset = 0;
    for (const raw of jsTokens(source.replace(NON_NULL_BEFORE_DIVISION, " "))) {
      const { type } = raw;
      const start = offset;
      offset += raw.value.length;
      if (UNSEEN.test(type)) continue;
      const [text, index] = [source.slice(start, offset), this.#tokens.length];
      if (CLOSING.has(text) || type === "TemplateTail") {
        const opening = this.#tokens[open.pop() ?? -1];
        if (opening) opening.end = index;
        else this.isClear = false;
      }
      this.#tokens.push({ type, text, offset: start, parent: open.at(-1) ?? -1, end: index });
      if (OPENING.has(text) || type === "TemplateHead") open.push(index);
      if (type === "IdentifierName") addTo(this.#words, text, index);
      else if (type !== "Punctuator") addTo(this.#strings, this.plainString(index), index);
      if (isDoubtful(raw, this.text(index - 1))) this.isClear = false;
    }
    if (open.length > 0) this.isClear = false;
  }

  get length(): number {
    return this.#tokens.length;
  }

  /** Empty before the first token and after the last. */
  text(index: number): string {
    return this.#tokens[index]?.text ?? "";
  }

  is(index: number, ...texts: string[]): boolean {
    return texts.includes(this.text(index));
  }

  isWord(index: number): boolean {
    return this.#tokens[index]?.type === "IdentifierName";
  }

  /** The value of a string that has no escape and no substitution. */
  plainString(index: number): string | undefined {
    return /^(["'`])([^\\]*)\1$/.exec(this.text(index))?.[2];
  }

  parent(index: number): number {
    return this.#tokens[index]?.parent ?? -1;
  }

  /** The next token that is not inside this one. */
  after(index: number): number {
    return (this.#tokens[index]?.end ?? index) + 1;
  }

  line(index: number): number {
    return this.#source.slice(0, this.#tokens[index]?.offset).split("\n").length;
  }

  /** Wherever the word stands. */
  find(word: string): number[] {
    return this.#words.get(word) ?? [];
  }

  findString(value: string): number[] {
    return this.#strings.get(value) ?? [];
  }

  /** Wherever the word stands as a variable: not as a property, a key or a typed name. */
  findVariable(word: string): number[] {
    const places =
      this.#variables.get(word) ??
      this.find(word).filter((index) => !this.is(index - 1, ".", "?.") && !this.#isKey(index));
    this.#variables.set(word, places);
    return places;
  }

  /** Where each of the comma-separated items in a bracket starts. */
  itemsOf(bracket: number): number[] {
    const starts: number[] = [];
    for (let index = bracket + 1; index < this.after(bracket) - 1; index = this.after(index)) {
      if (index === bracket + 1 || this.is(index - 1, ",")) starts.push(index);
    }
    return starts;
  }

  /** The token after the type that `marker` may introduce at `index`. A rare kind of type ends early. */
  afterType(index: number, marker = ":"): number {
    if (!this.is(index, marker)) return index;
    let next = index;
    do {
      next = this.afterGenerics(this.after(next + 1));
      while (this.is(next, "[") && next - index < MAX_TYPE_TOKENS) next = this.after(next);
    } while (this.#continuesType(next) && next - index < MAX_TYPE_TOKENS);
    return next;
  }

  afterGenerics(index: number): number {
    let depth = 0;
    for (let next = index, count = 0; count < MAX_TYPE_TOKENS; next = this.after(next), count++) {
      if (this.is(next, "<")) depth++;
      else if (this.is(next, ">", ">>", ">>>")) depth -= this.text(next).length;
      if (depth <= 0) return next === index ? index : next + 1;
    }
    return index;
  }

  #continuesType(index: number): boolean {
    return TYPE_OPERATORS.has(this.text(index)) && (!this.is(index, "=>") || this.is(index - 1, ")"));
  }

  #isKey(index: number): boolean {
    const hasColon = this.is(index + 1, ":") || (this.is(index + 1, "?") && this.is(index + 2, ":"));
    // Anything else before it could make it the middle of `a ? b : c`.
    const startsMember =
      this.is(index - 1, "{", "(", ",", ";", "}", "]", ">") ||
      (this.isWord(index - 1) && !this.is(index - 1, "await", "yield", "in"));
    return hasColon && startsMember;
  }
}

function addTo<Key>(places: Map<Key, number[]>, key: Key, index: number): void {
  if (!places.get(key)?.push(index)) places.set(key, [index]);
}

function isDoubtful(token: RawToken, previous: string): boolean {
  if (token.type === "IdentifierName") return token.value.includes("\\");
  // After a type's `>` or `}`, a slash divides.
  if (token.type === "RegularExpressionLiteral" && /^(>+|\})$/.test(previous)) return true;
  return token.type === "Invalid" || ("closed" in token && !token.closed);
}
