import { withoutFence } from "@patchbay/definitions";
import { ImportError } from "../imported-tool.ts";

export interface SplitCommand {
  words: string[];
  /** The shell variables that the words hold, as written. None is expanded. */
  variables: Set<string>;
  /** What follows a pipe, a redirection or the end of the command. */
  rest: string;
}

interface Dialect {
  /** A line continuation, which is dropped. */
  continuation: RegExp;
  /** The pieces that a word is made of. `expands` is set where the shell would put in variables. */
  pieces: { pattern: RegExp; read: (inner: string) => string; expands?: true }[];
  variable: RegExp;
}

const same = (text: string): string => text;
const CONTROLS: Record<string, string> = {
  n: "\n",
  r: "\r",
  t: "\t",
  b: "\b",
  f: "\f",
  v: "\v",
  a: "\x07",
  e: "\x1b",
};

function readAnsiC(text: string): string {
  const escape = /((?:\\x[\da-fA-F]{1,2})+)|\\(?:u([\da-fA-F]{1,4})|U([\da-fA-F]{1,8})|([0-7]{1,3})|([^]))/g;
  return text.replace(
    escape,
    (whole, bytes?: string, short?: string, long?: string, octal?: string, other = "") => {
      if (bytes)
        return Buffer.from(
          bytes
            .split("\\x")
            .slice(1)
            .map((hex) => parseInt(hex, 16)),
        ).toString();
      const point = short ?? long;
      if (point) return String.fromCodePoint(Math.min(parseInt(point, 16), 0x10ffff));
      if (octal) return String.fromCharCode(parseInt(octal, 8));
      return CONTROLS[other] ?? (`\\'"?`.includes(other) ? other : whole);
    },
  );
}

const BASH: Dialect = {
  // Spaces after the backslash are a slip of copying.
  continuation: /\\[ \t]*\n/y,
  pieces: [
    { pattern: /'([^']*)'/y, read: same },
    { pattern: /\$'((?:[^'\\]|\\[^])*)'/y, read: readAnsiC },
    {
      pattern: /"((?:[^"\\]|\\[^])*)"/y,
      read: (text) => text.replace(/\\\n|\\([$`"\\])/g, "$1"),
      expands: true,
    },
    { pattern: /\\([^])/y, read: same },
    { pattern: /((?:[^\s'"\\$|;]|\$(?!'))+)/y, read: same, expands: true },
  ],
  variable: /\$\{?[A-Za-z_]\w*\}?|%[A-Z_]{3,}%/g,
};

const POWERSHELL: Dialect = {
  continuation: /`[ \t]*\n/y,
  pieces: [
    {
      pattern: /'((?:[^']|'')*)'/y,
      // Windows PowerShell needs the quotes of JSON escaped once more, for the program that it starts.
      read: (text) => (/^[[{\s]+\\"/.test(text) ? text.replaceAll('\\"', '"') : text).replaceAll("''", "'"),
    },
    {
      pattern: /"((?:[^"`\\]|`[^]|""|\\"|\\(?!"))*)"/y,
      read: (text) => text.replace(/`([^])|["\\]"/g, (_, escaped = '"') => CONTROLS[escaped] ?? escaped),
      expands: true,
    },
    { pattern: /`([^])/y, read: same },
    { pattern: /([^\s'"`|;]+)/y, read: same, expands: true },
  ],
  variable: /\$(?:env:)?[A-Za-z_]\w*|%[A-Z_]{3,}%/gi,
};

/** What a Windows program makes of its command line, once cmd has removed the carets. */
const windowsProgram = (escapes: RegExp): Dialect => ({
  continuation: /\^\n/y,
  pieces: [
    {
      pattern: /"((?:[^"\\]|\\[^]|"")*)"/y,
      read: (text) => text.replace(escapes, (pair) => pair.charAt(1)),
      expands: true,
    },
    { pattern: /([^\s"|]+)/y, read: same, expands: true },
  ],
  variable: /%[A-Z_]{3,}%/g,
});

/** Splits a command into words as its shell would, which is told from how the command is quoted and continued. */
export function splitCommand(command: string): SplitCommand {
  const text = withoutFence(command)
    .replace(/\r\n?/g, "\n")
    .trim()
    .replace(/^(?:#.*\n\s*)+/, "")
    .replace(/^(?:\$|>|PS.*?>) +/, "");
  const beforeQuote = text.split("'", 1)[0] ?? "";
  // Browsers escape every quote for cmd, and double every backslash.
  if (/^[^"]*\s\^"/.test(beforeQuote))
    return split(text.replace(/\^[ ]*\n(\n?)|\^([^])/g, "$1$2"), windowsProgram(/\\["\\]/g));
  const firstLine = text.split("\n", 1)[0]?.trimEnd() ?? "";
  if (text.includes("\n") && firstLine.endsWith(" ^")) return split(text, windowsProgram(/["\\]"/g));
  return split(text, /^curl\.exe/i.test(text) || firstLine.endsWith(" `") ? POWERSHELL : BASH);
}

function split(text: string, dialect: Dialect): SplitCommand {
  const words: string[] = [];
  const variables = new Set<string>();
  let word: string | undefined;
  let position = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) position = pattern.lastIndex;
    return match;
  };
  const takePiece = (): string => {
    for (const { pattern, read, expands } of dialect.pieces) {
      const inner = take(pattern)?.[1];
      if (inner === undefined) continue;
      if (expands) for (const [name] of inner.matchAll(dialect.variable)) variables.add(name);
      return read(inner);
    }
    const line = text.slice(0, position).split("\n").length;
    throw new ImportError(`The command has a quote or an escape on line ${line} that is never closed.`);
  };
  while (position < text.length) {
    if (take(dialect.continuation) || take(/\\$/y)) continue;
    if (take(/\s+/y)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else if (take(word === undefined ? /[|;]|&&?\s|\d?>/y : /[|;]/y)) break;
    else if (word !== undefined || !take(/#.*/y)) word = (word ?? "") + takePiece();
  }
  if (word !== undefined) words.push(word);
  return { words, variables, rest: text.slice(position).trim() };
}
