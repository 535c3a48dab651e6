/** This folder runs inside QuickJS, beside the script. The worker calls this file's exports. */
import { MAX_LOG_CHARACTERS } from "../limits.ts";
import { connectHost, type HostBridge } from "./call-host.ts";
import { console, inspect } from "./console.ts";
import { crypto, random } from "./crypto.ts";
import { atob, btoa, TextDecoder, TextEncoder } from "./encoding.ts";
import { fetch, Response } from "./fetch.ts";
import { Headers } from "./headers.ts";
import { createIntl, installLocaleMethods } from "./intl.ts";
import { URLSearchParams } from "./url-search-params.ts";
import { URL } from "./url.ts";

export { deliver } from "./fetch.ts";
export { fixWorld } from "./fix-world.ts";

export type GuestReport = "waiting" | "returned" | { thrown: string };

const { parse, stringify } = JSON;
let state: GuestReport = "waiting";
let resultJson = "null";

export function install(bridge: HostBridge): void {
  connectHost(bridge);
  const web = {
    atob,
    btoa,
    console,
    crypto,
    fetch,
    Headers,
    Response,
    TextDecoder,
    TextEncoder,
    URL,
    URLSearchParams,
  };
  Object.assign(globalThis, web, { Intl: createIntl() });
  installLocaleMethods();
  // The built-in generator's seed is part of the memory that every run starts from.
  Math.random = random;
  // As everywhere in Patchbay, an integer that a double cannot hold travels as a string.
  Object.defineProperty(BigInt.prototype, "toJSON", {
    configurable: true,
    writable: true,
    value(this: bigint) {
      return Number.isSafeInteger(Number(this)) ? Number(this) : String(this);
    },
  });
}

export async function start(module: Promise<{ default: unknown }>, inputJson: string): Promise<void> {
  try {
    const handler = (await module).default;
    if (typeof handler !== "function") throw new TypeError("the default export must be a function");
    resultJson = stringify(await handler(parse(inputJson))) ?? "null";
    state = "returned";
  } catch (error) {
    fail(error);
  }
}

export function fail(error: unknown): void {
  // Describing the error runs the script's getters, which may throw in turn.
  state = { thrown: "code threw a value that cannot be shown" };
  const line = error instanceof Error ? /code\.ts:(\d+)/.exec(error.stack ?? "")?.[1] : undefined;
  const text = error instanceof Error ? inspect(error) : `code threw ${inspect(error)}`;
  if (text.length <= MAX_LOG_CHARACTERS) state = { thrown: line ? `${text} (line ${line})` : text };
}

export function report(): string {
  return typeof state === "string" ? `"${state}"` : `{"thrown":${stringify(state.thrown)}}`;
}

export function result(): string {
  return resultJson;
}
