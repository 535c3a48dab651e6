import { isBigIntegerText, parseJson, type JsonValue } from "@patchbay/json";

/** How a value is typed. `parse` throws, with a message for the person, for text that is no value. */
export interface Syntax<Value> {
  name: string;
  print(value: Value): string;
  parse: (text: string) => Value;
}

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** An integer that a number would round stays text, as it does wherever JSON enters Patchbay. */
export function readNumber(typed: string): number | string | undefined {
  const text = typed.trim();
  if (!DECIMAL.test(text) || !Number.isFinite(Number(text))) return undefined;
  const digits = text.replace(/^\+?(-?)0*|\.0*$/g, "$1");
  return isBigIntegerText(digits) ? digits : Number(text);
}

export const JSON_TEXT: Syntax<JsonValue> = {
  name: "json",
  print: (value) => JSON.stringify(value, null, 2),
  parse(text) {
    try {
      return parseJson(text);
    } catch (error) {
      throw new Error(`This is not JSON yet: ${(error as Error).message}`, { cause: error });
    }
  },
};

export const LONG_NUMBER: Syntax<number | string> = {
  name: "number",
  print: String,
  parse(text) {
    const number = readNumber(text);
    if (number !== undefined) return number;
    throw new Error(text.trim() === "" ? "Enter a number." : `“${text}” is not a number, such as 12 or 0.5.`);
  },
};

export const NUMBER: Syntax<number> = {
  ...LONG_NUMBER,
  parse(text) {
    const number = LONG_NUMBER.parse(text);
    if (typeof number === "string") throw new Error("This has more digits than a number here can hold.");
    return number;
  },
};

export const WORD: Syntax<string> = { name: "word", print: String, parse: String };

export function optional<Value>(syntax: Syntax<Value>): Syntax<Value | undefined> {
  return {
    name: syntax.name,
    print: (value) => (value === undefined ? "" : syntax.print(value)),
    parse: (text) => (text.trim() === "" ? undefined : syntax.parse(text)),
  };
}

export function listOf<Value>(syntax: Syntax<Value>, separator: string | RegExp = ","): Syntax<Value[]> {
  return {
    name: "list",
    print: (values) => values.map((value) => syntax.print(value)).join(", "),
    parse: (text) =>
      text.split(separator).flatMap((part) => (part.trim() ? [syntax.parse(part.trim())] : [])),
  };
}
