import { findUse, keyIn } from "./find-use.ts";
import { ScriptOutline, type Span, type Target } from "./script-outline.ts";
import { ScriptTokens } from "./script-tokens.ts";

/** What a script takes from its input. Of secrets and userdata, it is given no more than this. */
export interface ScriptReads {
  /** For each name: whether the script may run without that secret. */
  secrets: Map<string, boolean>;
  userdata: Set<string>;
  readsAllUserdata: boolean;
  args: Set<string>;
  readsAllArgs: boolean;
  /** Why the script may want a secret that it does not name. */
  hiddenSecret: string | undefined;
}

type Followed = "input" | "secrets" | "userdata" | "args";

/** These show the secrets that a script has, and ask for no other. */
const INSPECTORS = /^(?:Object\.(?:keys|values)|JSON\.stringify|console\.\w+)$/;
const SPELLED_OUT_SECRET = /\binput\s*\??\.\s*secrets\s*(?:\??\.\s*(\w+)|\[\s*["'](\w+)["']\s*\])/g;
const MAX_VARIABLES = 200;
const COMPUTED = "The name of a secret is computed";
const HANDED_ON = "The secrets are handed on as a whole";

/** Follows the handler's parameter through members, variables, patterns and the script's own functions. */
export function readScript(source: string): ScriptReads {
  const reader = new ScriptReader(new ScriptTokens(source));
  const { reads } = reader;
  // Where the code could not be followed, a name in a comment or a string counts too.
  const countsText = reader.isOpaque || reads.hiddenSecret !== undefined;
  for (const [, dotted, name = dotted ?? ""] of source.matchAll(SPELLED_OUT_SECRET))
    if (countsText || reads.secrets.has(name)) reads.secrets.set(name, false);
  return reads;
}

class ScriptReader {
  readonly reads: ScriptReads = {
    secrets: new Map(),
    userdata: new Set(),
    readsAllUserdata: false,
    args: new Set(),
    readsAllArgs: false,
    hiddenSecret: undefined,
  };
  /** The script can reach its input without a variable, or could not be read. */
  isOpaque: boolean;
  readonly #tokens: ScriptTokens;
  readonly #outline: ScriptOutline;
  /** Each as what it holds and where it stands. */
  readonly #bound = new Set<string>();
  readonly #followed: Record<Followed, Set<number>> = {
    input: new Set(),
    secrets: new Set(),
    userdata: new Set(),
    args: new Set(),
  };
  #isInputLost = false;
  #isGuessing = false;

  constructor(tokens: ScriptTokens) {
    this.#tokens = tokens;
    this.#outline = new ScriptOutline(tokens);
    this.isOpaque =
      !tokens.isClear || tokens.find("eval").length + tokens.findVariable("arguments").length > 0;
    const handler = this.#outline.findHandler();
    const [at] = handler?.parameters ?? [];
    if (handler && at !== undefined) this.#bind("input", { at, scope: handler.scope });
    else if (tokens.find("export").length === 0) this.#followVariable("input", "input", [0, tokens.length]);
    else this.#isInputLost = handler?.hasMoreParameters ?? true;
    if (this.#isInputLost || this.isOpaque) this.#guess();
  }

  #bind(what: Followed, { at, scope }: Target): void {
    const tokens = this.#tokens;
    if (this.#bound.has(`${what} ${at}`)) return;
    if (this.#bound.add(`${what} ${at}`).size > MAX_VARIABLES) return this.#lose(what, at);
    if (tokens.isWord(at)) {
      this.#followed[what].add(at);
      this.#followVariable(what, tokens.text(at), scope);
    } else if (tokens.is(at, "{")) {
      for (const property of tokens.itemsOf(at)) this.#bindProperty(what, { at: property, scope });
    } else this.#lose(what, at);
  }

  #bindProperty(what: Followed, { at, scope }: Target): void {
    const tokens = this.#tokens;
    if (tokens.is(at, "...")) return this.#bind(what, { at: at + 1, scope });
    const key = tokens.isWord(at)
      ? tokens.text(at)
      : tokens.is(at, "[")
        ? keyIn(at, tokens)
        : tokens.plainString(at);
    if (key === undefined) return this.#compute(what, at);
    const target = tokens.is(tokens.after(at), ":") ? tokens.after(at) + 1 : at;
    const member = this.#readMember(what, key, tokens.is(tokens.after(target), "="));
    if (member) this.#bind(member, { at: target, scope });
  }

  #followVariable(what: Followed, name: string, [from, to]: Span): void {
    for (const at of this.#tokens.findVariable(name)) {
      if (at < from || at >= to || this.#followed[what].has(at)) continue;
      this.#followed[what].add(at);
      const declaresAnother = this.#tokens.is(at - 1, "{", ",") && this.#isPattern(this.#tokens.parent(at));
      if (this.#isGuessing && declaresAnother) continue;
      this.#follow(what, [at, at + 1]);
    }
  }

  #follow(what: Followed, span: Span): void {
    const use = findUse(span, this.#tokens, this.#outline);
    if (use.type === "bound") this.#bind(what, use.target);
    else if (use.type === "computed") this.#compute(what, use.bracket);
    else if (use.type === "lost") {
      if (what !== "secrets" || !INSPECTORS.test(use.callee ?? "")) this.#lose(what, span[0]);
    } else if (use.type === "member") {
      // Such as `valueOf` and `hasOwnProperty`.
      if (use.key in Object.prototype) return this.#lose(what, span[0]);
      const member = this.#readMember(what, use.key, this.#tokens.is(use.span[1], "??", "||"));
      if (member) this.#follow(member, use.span);
    }
  }

  /** Returns the member, if that is to be followed in turn. */
  #readMember(what: Followed, key: string, hasFallback: boolean): Followed | undefined {
    const { secrets } = this.reads;
    if (what === "input") return key === "secrets" || key === "userdata" || key === "args" ? key : undefined;
    if (what !== "secrets") this.reads[what].add(key);
    else secrets.set(key, secrets.get(key) !== false && (hasFallback || this.#isGuessing));
    return undefined;
  }

  #compute(what: Followed, bracket: number): void {
    if (what === "secrets") return this.#refuse(COMPUTED, bracket);
    this.#lose(what, bracket);
    // It may pick `secrets`, unless the script never says so and builds no name here.
    const buildsName = /^["'`]/.test(this.#tokens.text(bracket + 1));
    if (what === "input" && (buildsName || this.#tokens.findString("secrets").length > 0))
      this.#refuse(COMPUTED, bracket);
  }

  #lose(what: Followed, at: number): void {
    if (what === "input") this.#isInputLost = true;
    else if (what === "userdata") this.reads.readsAllUserdata = true;
    else if (what === "args") this.reads.readsAllArgs = true;
    else this.#refuse(HANDED_ON, at);
  }

  #refuse(cause: string, at: number): void {
    this.reads.hiddenSecret ??= `${cause} (line ${this.#tokens.line(at)})`;
  }

  /** Any object may be the input now, so whatever is called `secrets` is taken for its secrets. */
  #guess(): void {
    const tokens = this.#tokens;
    this.reads.readsAllUserdata = this.reads.readsAllArgs = this.#isGuessing = true;
    for (const at of tokens.find("secrets")) {
      if (tokens.is(at - 1, ".", "?.")) this.#follow("secrets", [this.#startOfChain(at), at + 1]);
      else if (tokens.is(at - 1, "{", ",") && this.#isPattern(tokens.parent(at)))
        this.#bindProperty("input", { at, scope: [0, tokens.length] });
    }
    for (const at of tokens.findString("secrets")) {
      if (tokens.is(at - 1, "[") && tokens.is(at + 1, "]")) this.#follow("secrets", [at - 2, at + 2]);
      else if (tokens.is(at + 1, ":") && this.#isPattern(tokens.parent(at)))
        this.#bindProperty("input", { at, scope: [0, tokens.length] });
    }
  }

  /** Of `a.b.c`, as far back as the names of a real script go. */
  #startOfChain(last: number): number {
    let start = last;
    while (this.#tokens.is(start - 1, ".", "?.") && last - start < 20) start -= 2;
    return start;
  }

  /** As opposed to an object or a type. */
  #isPattern(brace: number, depth = 0): boolean {
    const tokens = this.#tokens;
    if (!tokens.is(brace, "{", "[") || depth > 10) return false;
    const parent = tokens.parent(brace);
    if (tokens.is(brace - 1, "const", "let", "var")) return true;
    if (!tokens.is(parent, "(")) return this.#isPattern(parent, depth + 1);
    const isParameterOrAssigned =
      tokens.is(tokens.after(parent), "=>", "{", ":") || tokens.is(tokens.after(brace), "=");
    return tokens.is(brace - 1, "(", ",") && isParameterOrAssigned;
  }
}
