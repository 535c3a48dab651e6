/** The longest start of `text` that fits in `maxBytes` of UTF-8. Redact first: half a secret is not recognized. */
export function cutText(text: string, maxBytes: number): string {
  if (text.length * 3 <= maxBytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}
