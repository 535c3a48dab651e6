export interface Completion {
  /** Such as `args.date`. One that ends in a dot is a root whose keys cannot be known. */
  name: string;
  detail: string;
}

export interface OpenToken {
  /** Where the name starts, just after the braces. */
  start: number;
  typed: string;
}

const MAX_SHOWN = 40;

/** The token whose name the caret is in. */
export function findOpenToken(text: string, caret: number): OpenToken | undefined {
  const open = text.slice(0, caret).lastIndexOf("{{");
  if (open === -1 || text[open - 1] === "\\") return undefined;
  const typed = /^\s*([^\s{}?"]*)$/.exec(text.slice(open + 2, caret))?.[1];
  return typed === undefined ? undefined : { start: caret - typed.length, typed };
}

export function matchCompletions(scope: Completion[], typed: string): Completion[] {
  const wanted = typed.toLowerCase();
  const matching = scope.filter(
    ({ name }) => name.toLowerCase().includes(wanted) && !(name === typed && name.endsWith(".")),
  );
  const rank = ({ name }: Completion): number =>
    name === typed ? 0 : name.toLowerCase().startsWith(wanted) ? 1 : 2;
  return matching.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_SHOWN);
}

/** Writes the name into the token, and closes the token unless it already is. */
export function completeToken(
  text: string,
  { start, typed }: OpenToken,
  name: string,
): { text: string; caret: number } {
  const after = text.slice(start + typed.length);
  const [, oldName, ending] = /^([^\s{}?"]*)(\s*(?:\?[^{}]*)?\}\})/.exec(after) ?? ["", "", undefined];
  const head = text.slice(0, start) + name;
  return {
    text: head + (ending ? "" : "}}") + after.slice(oldName?.length),
    caret: head.length + (name.endsWith(".") ? 0 : (ending ?? "}}").length),
  };
}
