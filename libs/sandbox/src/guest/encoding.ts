import { callHost, toText } from "./call-host.ts";

export type Bytes = ArrayBuffer | ArrayBufferView;

const CHUNK_BYTES = 8192;

export const atob = (text: unknown): string => callHost("atob", toText(text));
export const btoa = (binary: unknown): string => callHost("btoa", toText(binary));

export class TextEncoder {
  readonly encoding = "utf-8";

  encode(text: unknown = ""): Uint8Array<ArrayBuffer> {
    return fromBinary(callHost("encodeText", toText(text)));
  }
}

export class TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;

  constructor(encoding = "utf-8", { fatal = false } = {}) {
    this.encoding = encoding;
    this.fatal = fatal;
  }

  decode(bytes: Bytes = new Uint8Array()): string {
    return callHost("decodeText", toBinary(bytes), this.encoding, this.fatal);
  }
}

export function viewOf(bytes: Bytes): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  throw new TypeError("expected bytes; new TextEncoder().encode(text) gives those of a text");
}

/** A string with one character for each byte. */
export function toBinary(bytes: Bytes): string {
  const view = viewOf(bytes);
  const parts: string[] = [];
  for (let start = 0; start < view.length; start += CHUNK_BYTES) {
    parts.push(
      Reflect.apply(String.fromCharCode, undefined, view.subarray(start, start + CHUNK_BYTES)) as string,
    );
  }
  return parts.join("");
}

export function fromBinary(binary: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
