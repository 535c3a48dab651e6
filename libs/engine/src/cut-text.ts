/** The longest start of `text` that fits in `maxBytes` of UTF-8. Redact first: half a secret is not recognized. */
export function cutText(text: string, maxBytes: number): string {
  if (text.length * 3 <= maxBytes) return text;
  const bytes = Buffer.allocUnsafe(maxBytes);
  const { read, written } = new TextEncoder().encodeInto(text, bytes);
  // Decoded afresh, because a slice would keep all of the text in memory.
  return read === text.length ? text : bytes.toString("utf8", 0, written);
}
