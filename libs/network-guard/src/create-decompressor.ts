import type { Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from "node:zlib";

export type Compression = "gzip" | "x-gzip" | "deflate" | "br";

/** Any other `Content-Encoding` is most often a mistake, such as `utf-8`, on a plain body. */
export function compressionOf(headers: Record<string, string>): Compression | undefined {
  const name = headers["content-encoding"]?.trim().toLowerCase();
  return name === "gzip" || name === "x-gzip" || name === "deflate" || name === "br" ? name : undefined;
}

export function createDecompressor(compression: Compression, firstChunk: Buffer): Transform {
  if (compression === "br") return createBrotliDecompress();
  if (compression !== "deflate") return createGunzip();
  // Servers send "deflate" with and without the zlib header, whose first byte names method 8.
  return ((firstChunk[0] ?? 0) & 0x0f) === 8 ? createInflate() : createInflateRaw();
}
