import { createHash, createHmac, randomBytes, randomUUID } from "node:crypto";
import { parseJson, type JsonValue } from "@patchbay/json";
import { MIB } from "../limits.ts";
import type { Effect, Usage } from "../protocol.ts";
import { URL_PARTS, type UrlPart, type UrlParts } from "../url-parts.ts";
import { createEffectFunctions, type EffectFunctions } from "./effect-functions.ts";
import { intlFunctions } from "./intl-functions.ts";

const MAX_CALL_CHARACTERS = 16 * MIB;
const HASHES = new Set(["SHA-1", "SHA-256", "SHA-384", "SHA-512"]);

/** Bytes cross as strings with one character for each. */
const bytesOf = (binary: string): Buffer => Buffer.from(binary, "latin1");

const pureFunctions = {
  ...intlFunctions,
  parseJson: (text: string): JsonValue => parseJson(text),
  atob: (text: string): string => atob(text),
  btoa: (binary: string): string => btoa(binary),
  encodeText: (text: string): string => Buffer.from(text).toString("latin1"),
  decodeText: (binary: string, encoding: string, fatal: boolean): string =>
    new TextDecoder(encoding, { fatal }).decode(bytesOf(binary)),
  digest: (hash: string, data: string): string =>
    createHash(hashName(hash)).update(bytesOf(data)).digest("binary"),
  hmac: (hash: string, key: string, data: string): string =>
    createHmac(hashName(hash), bytesOf(key)).update(bytesOf(data)).digest("binary"),
  randomUUID: (): string => randomUUID(),
  randomBytes(count: number): string {
    if (count > 65_536) throw new RangeError("at most 65536 random bytes can be had at once");
    return randomBytes(count).toString("latin1");
  },
  parseUrl: (text: string, base: string | null): UrlParts => partsOf(new URL(text, base ?? undefined)),
  changeUrl(href: string, part: UrlPart, value: string): UrlParts {
    const url = new URL(href);
    if (URL_PARTS.includes(part)) url[part] = value;
    return partsOf(url);
  },
  parseQuery: (text: string): [string, string][] => [...new URLSearchParams(text)],
  formatQuery: (pairs: [string, string][]): string => new URLSearchParams(pairs).toString(),
};

/** All that a script can reach of the host. Only JSON text passes, in either direction. */
export type HostFunctions = typeof pureFunctions & EffectFunctions;
export type HostReply = { value: unknown } | { error: { name: string; message: string } };

export function createHostFunctions(emit: (effect: Effect) => void, usage: () => Usage): HostFunctions {
  return { ...pureFunctions, ...createEffectFunctions(emit, usage) };
}

/** Answers `[name, ...arguments]` with a `HostReply`. */
export function serveHostCall(functions: HostFunctions, callJson: string): string {
  try {
    if (callJson.length > MAX_CALL_CHARACTERS) throw new RangeError("the value is too large");
    const [name, ...values] = JSON.parse(callJson) as [keyof HostFunctions, ...unknown[]];
    if (typeof name !== "string" || !Object.hasOwn(functions, name)) throw new TypeError("not a function");
    return JSON.stringify({ value: Reflect.apply(functions[name], undefined, values) } satisfies HostReply);
  } catch (error) {
    const { name, message } = error as Error;
    return JSON.stringify({ error: { name, message } } satisfies HostReply);
  }
}

function hashName(name: string): string {
  if (!HASHES.has(name.toUpperCase()))
    throw new TypeError(`the hash must be one of ${[...HASHES].join(", ")}`);
  return name.replace("-", "");
}

function partsOf(url: URL): UrlParts {
  return Object.fromEntries([...URL_PARTS, "origin" as const].map((part) => [part, url[part]])) as UrlParts;
}
