const TEXT_TYPE = 25;

/**
 * A `text[]` parameter in PostgreSQL's binary format. In the usual format each quote of a JSON text is
 * escaped here and unescaped there, which costs more than making that text did.
 */
export function textArray(texts: (string | null | undefined)[]): Buffer {
  // One dimension, flags, the type of the elements, their number, and the first index.
  const head = [1, 0, TEXT_TYPE, texts.length, 1];
  const size = texts.reduce((sum, text) => sum + 4 + Buffer.byteLength(text ?? ""), 4 * head.length);
  const bytes = Buffer.allocUnsafe(size);
  let offset = 0;
  for (const number of head) offset = bytes.writeInt32BE(number, offset);
  for (const text of texts) {
    const length = bytes.write(text ?? "", offset + 4);
    offset = bytes.writeInt32BE(text == null ? -1 : length, offset) + length;
  }
  return bytes;
}
