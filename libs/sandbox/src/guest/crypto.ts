import { callHost } from "./call-host.ts";
import { fromBinary, toBinary, viewOf, type Bytes } from "./encoding.ts";

type Algorithm = string | { name: string; hash?: Algorithm };

interface HmacKey {
  type: "secret";
  algorithm: { name: "HMAC"; hash: { name: string } };
}

const keyBytes = new WeakMap<HmacKey, string>();
const nameOf = (algorithm: Algorithm): string =>
  (typeof algorithm === "string" ? algorithm : algorithm.name).toUpperCase();

function hmac(algorithm: Algorithm, key: HmacKey, data: Bytes): string {
  const secret = keyBytes.get(key);
  if (nameOf(algorithm) !== "HMAC" || secret === undefined)
    throw new TypeError("expected HMAC and a key from importKey");
  return callHost("hmac", key.algorithm.hash.name, secret, toBinary(data));
}

/** The hashes and HMAC of Web Crypto. */
export const crypto = {
  randomUUID: (): string => callHost("randomUUID"),

  getRandomValues<View extends ArrayBufferView>(view: View): View {
    viewOf(view).set(fromBinary(callHost("randomBytes", view.byteLength)));
    return view;
  },

  subtle: {
    async digest(algorithm: Algorithm, data: Bytes): Promise<ArrayBuffer> {
      return fromBinary(callHost("digest", nameOf(algorithm), toBinary(data))).buffer;
    },

    async importKey(format: string, bytes: Bytes, algorithm: Algorithm): Promise<HmacKey> {
      if (
        format !== "raw" ||
        typeof algorithm === "string" ||
        nameOf(algorithm) !== "HMAC" ||
        !algorithm.hash
      ) {
        throw new TypeError('importKey takes "raw" keys for { name: "HMAC", hash } only');
      }
      const key: HmacKey = {
        type: "secret",
        algorithm: { name: "HMAC", hash: { name: nameOf(algorithm.hash) } },
      };
      keyBytes.set(key, toBinary(bytes));
      return key;
    },

    async sign(algorithm: Algorithm, key: HmacKey, data: Bytes): Promise<ArrayBuffer> {
      return fromBinary(hmac(algorithm, key, data)).buffer;
    },

    async verify(algorithm: Algorithm, key: HmacKey, signature: Bytes, data: Bytes): Promise<boolean> {
      const expected = fromBinary(hmac(algorithm, key, data));
      const given = viewOf(signature);
      const difference = expected.reduce((bits, byte, index) => bits | (byte ^ (given[index] ?? 0)), 0);
      return difference === 0 && given.length === expected.length;
    },
  },
};

let unusedWords: number[] = [];

/** `Math.random`, from the host's random bytes. */
export function random(): number {
  if (unusedWords.length === 0) unusedWords = [...crypto.getRandomValues(new Uint32Array(64))];
  const high = (unusedWords.pop() ?? 0) >>> 11;
  return (high * 2 ** 32 + (unusedWords.pop() ?? 0)) / 2 ** 53;
}
