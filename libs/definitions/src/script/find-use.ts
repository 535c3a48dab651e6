import type { ScriptOutline, Span, Target } from "./script-outline.ts";
import type { ScriptTokens } from "./script-tokens.ts";

/** What a script does with an object, at one place. */
export type Use =
  | { type: "member"; key: string; span: Span }
  | { type: "computed"; bracket: number }
  | { type: "bound"; target: Target }
  /** Nothing of what it holds is read. */
  | { type: "none" }
  /** It goes where it cannot be followed, such as to the function `callee`. */
  | { type: "lost"; callee?: string };

/** After these, a parenthesis only groups. */
const BEFORE_GROUP =
  /^(?:[-+*/%([{,;:?]|=>?|[!=]==?|\.\.\.|of|\?\?|\|\||&&|return|await|typeof|`[^]*\$\{|\}[^]*\$\{)$/;
const MAX_FOLLOWED_ARGUMENT = 200;

export function findUse(span: Span, tokens: ScriptTokens, outline: ScriptOutline): Use {
  const [from, to] = widen(span, tokens);
  const access = tokens.is(to, ".", "?.") ? to + 1 : to;
  if (access > to && tokens.isWord(access))
    return { type: "member", key: tokens.text(access), span: [from, access + 1] };
  if (tokens.is(access, "[")) {
    const key = keyIn(access, tokens);
    return key === undefined
      ? { type: "computed", bracket: access }
      : { type: "member", key, span: [from, tokens.after(access)] };
  }
  if (tokens.is(from - 1, "typeof", "!") || tokens.is(to, "&&", "?")) return { type: "none" };
  const tested = tokens.is(from - 1, "in") && tokens.is(from - 3, "(", "=", "=>", ":", "&&", "||", "return");
  const key = tested ? tokens.plainString(from - 2) : undefined;
  if (key !== undefined) return { type: "member", key, span: [from - 2, to] };
  const target = outline.declaredWith(from);
  if (target) return { type: "bound", target };
  const isArgument =
    tokens.is(tokens.parent(from), "(") && tokens.is(from - 1, "(", ",") && tokens.is(to, ")", ",");
  return isArgument ? findUseAsArgument(from, tokens, outline) : { type: "lost" };
}

/** The key in `["key"]`. */
export function keyIn(bracket: number, tokens: ScriptTokens): string | undefined {
  return tokens.is(bracket + 2, "]") ? tokens.plainString(bracket + 1) : undefined;
}

/** Takes in what leaves an object as it is: `a!`, `a as T`, `a ?? {}` and `(a)`. */
function widen([from, to]: Span, tokens: ScriptTokens): Span {
  for (;;) {
    if (tokens.is(to, "!")) to++;
    else if (tokens.is(to, "as", "satisfies")) to = tokens.afterType(to, tokens.text(to));
    else if (tokens.is(to, "??", "||") && tokens.is(to + 1, "{") && tokens.is(to + 2, "}")) to += 3;
    else if (tokens.is(from - 1, "(") && tokens.is(to, ")") && BEFORE_GROUP.test(tokens.text(from - 2))) {
      [from, to] = [from - 1, to + 1];
    } else return [from, to];
  }
}

function findUseAsArgument(argument: number, tokens: ScriptTokens, outline: ScriptOutline): Use {
  const list = tokens.parent(argument);
  const name = tokens.text(list - 1);
  if (tokens.is(list - 2, ".", "?.")) return { type: "lost", callee: `${tokens.text(list - 3)}.${name}` };
  if (name === "if" && argument === list + 1) return { type: "none" };
  const called = outline.functionNamed(name);
  if (!called || argument - list > MAX_FOLLOWED_ARGUMENT) return { type: "lost" };
  let position = 0;
  for (let at = list + 1; at < argument; at = tokens.after(at)) {
    // After either, commas do not count arguments.
    if (tokens.is(at, "...", "<")) return { type: "lost" };
    if (tokens.is(at, ",")) position++;
  }
  const at = called.parameters[position];
  if (at !== undefined) return { type: "bound", target: { at, scope: called.scope } };
  return { type: called.hasMoreParameters ? "lost" : "none" };
}
