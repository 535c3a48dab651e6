import { unescape } from "node:querystring";
import type { JsonValue } from "@patchbay/json";
import { decodeXML } from "entities/decode";
import { isComplaint } from "./is-complaint.ts";
import { isDistinctive } from "./short-values.ts";

const NAMES = "(?:access|refresh|id)[_-]?token|client[_-]?secret|password";
const FIELD_NAME = new RegExp(`^(?:${NAMES})$`, "i");
const ANY_NAME = new RegExp(NAMES, "i");
const HINT = /token|secret|password/i;
const NAME = String.raw`(?<=^|[^\w-]|%5B)(${NAMES})`;
const TAG = String.raw`<(?:[\w.-]+:)?(${NAMES})(?:\s[^<>]*)?(?<!/)>`;

/** Each pattern captures a name and then a value. `decode` gives the value as a copy of it would read. */
const FIELDS_IN_TEXT: { pattern: RegExp; decode?: (value: string) => string }[] = [
  // A query or a form, also as user[password].
  { source: String.raw`${NAME}(?:\]|%5D)?(?:\[\d*\]|%5B\d*%5D)?=([^\s&"'<>]+)`, decode: unescape },
  // JSON that is still text.
  { source: String.raw`${NAME}"\s*:\s*"([^"\\]*(?:\\.[^"\\]*){0,1000})"` },
  // XML: an attribute, an element, and CDATA.
  { source: String.raw`${NAME}\s*=\s*"([^"<]*)"`, decode: decodeXML },
  { source: String.raw`${NAME}\s*=\s*'([^'<]*)'`, decode: decodeXML },
  { source: String.raw`${TAG}([^<]+)</`, decode: decodeXML },
  { source: String.raw`${TAG}\s*<!\[CDATA\[([^]*?)(?:\]\]>|$)` },
].map(({ source, decode }) => ({ pattern: new RegExp(source, "gi"), decode }));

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
      else if (typeof member !== "string" && typeof member !== "number") findTokenFields(member, found, key);
      else if (!isComplaint(String(member))) found(key, String(member));
    }
  }
}

function findInText(text: string, found: Found): void {
  if (text.length <= "idtoken=".length || !ANY_NAME.test(text)) return;
  for (const { pattern, decode } of FIELDS_IN_TEXT) {
    for (const [, name = "", written = ""] of text.matchAll(pattern)) {
      const value = written.trim();
      const decoded = decode?.(value) ?? value;
      if (isComplaint(decoded)) continue;
      found(name, decoded);
      if (decoded !== value) found(name, value);
    }
  }
}
