import type { ScriptTokens } from "./script-tokens.ts";

/** The tokens from one index up to another. */
export type Span = readonly [from: number, to: number];

/** A name or a pattern that takes a value, and where the names in it are in scope. */
export interface Target {
  at: number;
  scope: Span;
}

export interface ScriptFunction {
  /** Where the name or pattern of each starts, as far as they could be told apart. */
  parameters: number[];
  hasMoreParameters: boolean;
  scope: Span;
}

const STATEMENT_BOUNDS = new Set([";", "const", "let", "var", "export", "return", ""]);

/** A script's declarations and functions. What it cannot be sure of, it does not find. */
export class ScriptOutline {
  readonly #tokens: ScriptTokens;
  /** By the token at which the value starts. */
  readonly #declarations = new Map<number, Target>();
  readonly #functions = new Map<string, ScriptFunction | undefined>();

  constructor(tokens: ScriptTokens) {
    this.#tokens = tokens;
    for (const keyword of ["const", "let", "var"].flatMap((word) => tokens.findVariable(word))) {
      const value = this.#valueOf(keyword + 1);
      const block = tokens.is(keyword, "var") ? -1 : tokens.parent(keyword);
      const scope: Span = tokens.is(block, "{") ? [block, tokens.after(block)] : [0, tokens.length];
      if (value !== undefined) this.#declarations.set(value, { at: keyword + 1, scope });
    }
  }

  /** What is declared with the value that starts here. */
  declaredWith(value: number): Target | undefined {
    return this.#declarations.get(value);
  }

  /** The default export. */
  findHandler(): ScriptFunction | undefined {
    const tokens = this.#tokens;
    for (const at of tokens.findVariable("default")) {
      if (tokens.is(at - 1, "as")) return this.functionNamed(tokens.text(at - 2));
      if (!tokens.is(at - 1, "export")) continue;
      const isName = tokens.isWord(at + 1) && STATEMENT_BOUNDS.has(tokens.text(at + 2));
      return isName ? this.functionNamed(tokens.text(at + 1)) : this.#functionAt(at + 1);
    }
    return undefined;
  }

  /** Only if the name is declared once, and otherwise just called or exported. */
  functionNamed(name: string): ScriptFunction | undefined {
    if (!this.#functions.has(name)) this.#functions.set(name, this.#findFunction(name));
    return this.#functions.get(name);
  }

  #findFunction(name: string): ScriptFunction | undefined {
    const tokens = this.#tokens;
    const [at, ...others] = tokens.find(name).filter((index) => {
      const isUse = tokens.is(index + 1, "(", "as") || tokens.is(index - 1, "default", ".", "?.");
      return tokens.is(index - 1, "function") || !isUse;
    });
    if (at === undefined || others.length > 0) return undefined;
    if (tokens.is(at - 1, "function")) return this.#functionAt(at - 1);
    const value = tokens.is(at - 1, "const", "let", "var") ? this.#valueOf(at) : undefined;
    return value === undefined ? undefined : this.#functionAt(value);
  }

  #valueOf(target: number): number | undefined {
    const sign = this.#tokens.afterType(this.#tokens.after(target));
    return this.#tokens.is(sign, "=") ? sign + 1 : undefined;
  }

  #functionAt(start: number): ScriptFunction | undefined {
    const tokens = this.#tokens;
    let at = tokens.is(start, "async") ? start + 1 : start;
    if (tokens.isWord(at) && tokens.is(at + 1, "=>"))
      return { parameters: [at], hasMoreParameters: false, scope: [at, this.#endOfArrow(at + 2)] };
    const isArrow = !tokens.is(at, "function");
    if (!isArrow) at += tokens.isWord(at + 1) ? 2 : 1;
    const list = tokens.afterGenerics(at);
    if (!tokens.is(list, "(")) return undefined;
    const body = tokens.afterType(tokens.after(list));
    if (!tokens.is(body, isArrow ? "=>" : "{")) return undefined;
    const end = isArrow ? this.#endOfArrow(body + 1) : tokens.after(body);
    // `function (…) {…}.bind(…)` is another function.
    return tokens.is(end, ".", "(") ? undefined : { ...this.#parametersIn(list), scope: [list, end] };
  }

  #endOfArrow(body: number): number {
    const tokens = this.#tokens;
    if (tokens.is(body, "{")) return tokens.after(body);
    let end = body;
    while (tokens.parent(end) === tokens.parent(body) && !STATEMENT_BOUNDS.has(tokens.text(end))) {
      // `a.return` and `a as const` end nothing.
      end = tokens.after(tokens.is(end, ".", "?.", "as", "<") ? end + 1 : end);
    }
    return end;
  }

  #parametersIn(list: number): Omit<ScriptFunction, "scope"> {
    const tokens = this.#tokens;
    const parameters: number[] = [];
    let at = list + 1;
    while (!tokens.is(at, ")", "...", "this")) {
      parameters.push(at);
      at = tokens.after(at);
      at = tokens.afterType(tokens.is(at, "?") ? at + 1 : at);
      if (!tokens.is(at, ",")) break;
      at++;
    }
    return { parameters, hasMoreParameters: at !== tokens.after(list) - 1 };
  }
}
