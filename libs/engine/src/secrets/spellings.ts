import { readingsOf } from "./read-escapes.ts";
import { isDistinctive } from "./short-values.ts";

const STRAY_SPACE = /^[\s\u200b-\u200f]*([^]*[^\s\u200b-\u200f])?/;
const WITH_SCHEME = /^([A-Za-z][\w-]*)\s+(?:\w+=(?=[^=]))?"?([^\s"]+)"?$/;

/** What an endpoint takes for the credential in a stored value: it without white space, or without its scheme. */
export function credentialsIn(value: string): string[] {
  const trimmed = STRAY_SPACE.exec(value)?.[1] ?? "";
  const [, scheme = "", token = ""] = WITH_SCHEME.exec(trimmed) ?? [];
  if (!/^(bearer|basic|token)$/i.test(scheme) && !isDistinctive(token)) return [trimmed];
  const pair = /^basic$/i.test(scheme) ? Buffer.from(token, "base64").toString() : "";
  const [, user = "", password = ""] = /^([^:]*):(.*)$/.exec(pair) ?? [];
  // Many APIs take their key as the user name, with no password or an `X`.
  return [trimmed, token, ...(user + password === "" ? [] : [pair, password.length > 1 ? password : user])];
}

/** The ways to write a value that undoing escapes does not lead back from. */
export function spellingsOf(value: string): Set<string> {
  // What looks like an escape in the value itself is undone along with the real ones.
  const spellings = new Set(readingsOf(value));
  if (value.includes(" ")) spellings.add(value.replaceAll(" ", "+"));
  if (/^[\da-f-]{16,}$/i.test(value)) spellings.add(value.toLowerCase()).add(value.toUpperCase());
  // A URL parser writes a host in lower case.
  spellings.add(value.replace(/^https?:\/\/[^/?#]+/i, (origin) => origin.toLowerCase()));
  for (const form of base64Forms(value)) {
    spellings.add(form);
    if (/[+/=]/.test(form)) spellings.add(form.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  return spellings;
}

/** Inside longer text, a value's base64 depends on its offset, and its first and last digit on its neighbours. */
function base64Forms(value: string): string[] {
  const bytes = Buffer.from(`\0\0${value}`);
  const length = bytes.length - 2;
  // Fewer digits would turn up by chance.
  if (length < 6) return length < 4 ? [] : [bytes.toString("base64", 2)];
  const embedded = [0, 1, 2].map((offset) =>
    bytes
      .toString("base64", 2 - offset)
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + length) * 4) / 3)),
  );
  return [bytes.toString("base64", 2), ...embedded];
}
