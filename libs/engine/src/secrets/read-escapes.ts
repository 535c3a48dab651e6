import { decodeHTMLStrict } from "entities/decode";

/** An echo may be escaped more than once, as a URL inside HTML inside JSON is. */
const MAX_LAYERS = 3;

const ESCAPE = new RegExp(
  [
    // One character in percent-encoded UTF-8.
    "%(?:[0-7][\\da-f]|[cd][\\da-f]%[89ab][\\da-f]|e[\\da-f](?:%[89ab][\\da-f]){2}|f[0-4](?:%[89ab][\\da-f]){3})",
    "&(?:#\\d{1,7}|#x[\\da-f]{1,6}|[a-z][a-z\\d]{1,31});",
    "\\\\(?:u[\\da-f]{4}|x[\\da-f]{2}|[\"'\\\\/bfnrt])",
  ].join("|"),
  "gi",
);

const CONTROLS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };

/** Found in any text that escapes an ASCII letter or digit, which few encoders do. */
export const ESCAPED_LETTER = /%(?:25)*(?:23|3\d|[46][1-9a-fA-F]|[57][\daA])|#[\dxX]\w|u00[3-7]|\\x[3-7]/;

/** The text itself, and what it reads as each time that its percent, HTML and JSON escapes are undone. */
export function readingsOf(text: string): string[] {
  const readings = [text];
  for (let last = text; readings.length <= MAX_LAYERS && /[%&\\]/.test(last);) {
    const next = last.replace(ESCAPE, readEscape);
    if (next === last) break;
    readings.push((last = next));
  }
  return readings;
}

/** Moves spans, which are in order, from the next reading of `text` to where they are in `text`. */
export function moveToEscaped(text: string, spans: { start: number; end: number }[]): void {
  const escapes = text.matchAll(ESCAPE);
  let escape = escapes.next().value;
  let shift = 0;
  const move = (position: number): number => {
    for (; escape && escape.index < position + shift; escape = escapes.next().value)
      shift += escape[0].length - readEscape(escape[0]).length;
    return position + shift;
  };
  for (const span of spans) [span.start, span.end] = [move(span.start), move(span.end)];
}

function readEscape(escape: string): string {
  if (escape[0] === "&") return decodeHTMLStrict(escape);
  if (escape[0] === "%")
    return escape.length === 3
      ? String.fromCharCode(parseInt(escape.slice(1), 16))
      : Buffer.from(escape.replaceAll("%", ""), "hex").toString();
  if (escape.length > 2) return String.fromCharCode(parseInt(escape.slice(2), 16));
  return CONTROLS[escape.charAt(1)] ?? escape.charAt(1);
}
