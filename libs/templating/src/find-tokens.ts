import type { JsonValue } from "@patchbay/json";
import { parseTemplate } from "./parse-template.ts";
import { wholeToken, type Token } from "./token.ts";

export type ValuePath = (string | number)[];

/** Every string in a JSON value, with the way to it. */
export function* findStrings(
  value: unknown,
  path: ValuePath = [],
): Generator<{ text: string; path: ValuePath }> {
  if (typeof value === "string") yield { text: value, path };
  else if (typeof value === "object" && value !== null) {
    const members = Array.isArray(value) ? value.entries() : Object.entries(value);
    for (const [key, member] of members) yield* findStrings(member, [...path, key]);
  }
}

/** Every token in a JSON value, with the way to its string. */
export function* findTokens(value: JsonValue | object): Generator<{ token: Token; path: ValuePath }> {
  for (const { text, path } of findStrings(value)) {
    for (const token of parseTemplate(text)) if (typeof token === "object") yield { token, path };
  }
}

/** The token that is all of a value, if there is one. */
export function wholeTokenOf(value: JsonValue): Token | undefined {
  return typeof value === "string" ? wholeToken(parseTemplate(value)) : undefined;
}
