import { unescape } from "node:querystring";
import type { JsonValue } from "@patchbay/json";
import { isDistinctive } from "./short-values.ts";

const NAMES = "(?:access|refresh|id)[_-]?token|client[_-]?secret|password";
const FIELD_NAME = new RegExp(`^(?:${NAMES})$`, "i");
const HINT = /token|secret|password/i;
/** A field of a query or a form, of JSON that is still text, or of XML. */
const FIELD_IN_TEXT = new RegExp(
  `(?<![\\w-])(${NAMES})(?:=([^\\s&"'<>]+)|"\\s*:\\s*"([^"\\\\]*(?:\\\\.[^"\\\\]*){0,1000})"|>([^<>]+)</)`,
  "gi",
);

type Found = (name: string, value: string) => void;

/** A quick test of raw text, which spares most answers the walk. */
export function mayHaveTokenFields(text: string): boolean {
  return HINT.test(text);
}

/** Reports the value of each field that is named like a token, at any depth. */
export function findTokenFields(value: JsonValue | undefined, found: Found, field?: string): void {
  if (typeof value === "string") {
    // What else lies under such a name is mostly about it: `{"password": ["is too short"]}`.
    if (field !== undefined && isDistinctive(value) && !/\s/.test(value)) found(field, value);
    findInText(value, found);
  } else if (Array.isArray(value)) {
    for (const element of value) findTokenFields(element, found, field);
  } else if (typeof value === "object" && value !== null) {
    for (const key in value) {
      const member = value[key];
      if (key.length < "idtoken".length || !FIELD_NAME.test(key)) findTokenFields(member, found, field);
      else if (typeof member === "string" || typeof member === "number") found(key, String(member));
      else findTokenFields(member, found, key);
    }
  }
}

function findInText(text: string, found: Found): void {
  if (text.length <= "idtoken=".length || !HINT.test(text)) return;
  for (const [, name = "", encoded, quoted, element = ""] of text.matchAll(FIELD_IN_TEXT))
    found(name, encoded === undefined ? (quoted ?? element.trim()) : unescape(encoded));
}
