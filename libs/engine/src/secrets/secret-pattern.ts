import { percentEncode } from "@patchbay/templating";

/** A shorter value turns up in ordinary text by chance, so masking it everywhere would do harm. */
export const MIN_MASKED_LENGTH = 8;

const NAMED_ESCAPES: Record<string, string[]> = {
  " ": ["+"],
  "&": ["&amp;"],
  "<": ["&lt;"],
  ">": ["&gt;"],
  '"': ["&quot;"],
  "'": ["&apos;", "&#39;"],
  "/": ["\\/"],
};

/** A regular expression, to be matched in any letter case, for a value as an endpoint might echo it. */
export function secretPattern(value: string): string {
  const forms = value.length < MIN_MASKED_LENGTH ? [value] : [value, ...base64Forms(value)];
  return [...new Set(forms)].map((form) => form.replace(/[^A-Za-z0-9]/gu, anySpellingOf)).join("|");
}

/** Inside longer text, a value's base64 depends on its offset, and its first and last digit on its neighbours. */
function base64Forms(value: string): string[] {
  const bytes = Buffer.from(value);
  const embedded = [0, 1, 2].map((offset) => {
    const text = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
    return text.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
  });
  return [bytes.toString("base64"), ...embedded]
    .flatMap((form) => [form, form.replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "")])
    .sort((a, b) => b.length - a.length);
}

function anySpellingOf(character: string): string {
  const code = character.charCodeAt(0);
  const percent = code < 0x80 ? `%${code.toString(16).padStart(2, "0")}` : percentEncode(character);
  const unicodeEscape = character.replace(
    /[^]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const spellings = [
    percent.replaceAll("%", "%25"),
    percent,
    unicodeEscape,
    ...(NAMED_ESCAPES[character] ?? []),
    JSON.stringify(character).slice(1, -1),
    character,
  ];
  return `(?:${[...new Set(spellings)].map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`;
}
