import type { JsonValue } from "./json-value.ts";

export const MAX_JSON_DEPTH = 64;

export class JsonTooDeepError extends Error {
  constructor() {
    super(`JSON is nested more than ${MAX_JSON_DEPTH} levels deep`);
  }
}

const NUMBER = /-?\d+(\.\d+)?([eE][+-]?\d+)?/y;
const KEY_END = /\s*:/y;
const SHORTEST_LOSSY_NUMBER = "1e999".length;

/** Whether `text` spells an integer that a double cannot hold, as `parseJson` delivers one. */
export function isBigIntegerText(text: string): boolean {
  return /^-?[1-9]\d{15,}$/.test(text) && !Number.isSafeInteger(Number(text));
}

/**
 * `JSON.parse` for text from outside: an integer that a double would round, or a number past its range,
 * becomes a string, and nesting is limited. Throws a `SyntaxError` or a `JsonTooDeepError`.
 */
export function parseJson(text: string): JsonValue {
  let quoted = "";
  let copiedTo = 0;
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text[index] as string;
    if (character === '"') {
      index = endOfString(text, index);
    } else if (character === "{" || character === "[") {
      if (++depth > MAX_JSON_DEPTH) throw new JsonTooDeepError();
    } else if (character === "}" || character === "]") {
      depth--;
    } else if (character === "-" || (character >= "0" && character <= "9")) {
      NUMBER.lastIndex = index;
      if (!NUMBER.test(text)) break;
      const end = NUMBER.lastIndex;
      if (end - index >= SHORTEST_LOSSY_NUMBER && needsQuotes(text, index, end)) {
        quoted += `${text.slice(copiedTo, index)}"${text.slice(index, end)}"`;
        copiedTo = end;
      }
      index = end - 1;
    }
  }
  return JSON.parse(copiedTo === 0 ? text : quoted + text.slice(copiedTo)) as JsonValue;
}

/** Gives nothing for a text that `parseJson` refuses. */
export function tryParseJson(text: string): JsonValue | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

function needsQuotes(text: string, start: number, end: number): boolean {
  // Quoting a number where a key belongs would turn broken JSON into valid JSON.
  KEY_END.lastIndex = end;
  const number = text.slice(start, end);
  return (isBigIntegerText(number) || !Number.isFinite(Number(number))) && !KEY_END.test(text);
}

/** The index of the quote that closes the string opening at `start`, or the end of the text. */
export function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}
