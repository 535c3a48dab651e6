import type { HostFunctions, HostReply } from "../worker/host-functions.ts";

export type HostBridge = (callJson: string) => string;

const { parse, stringify } = JSON;
const ERRORS: Record<string, ErrorConstructor | undefined> = { TypeError, RangeError, SyntaxError };
let bridge: HostBridge;

export function connectHost(hostBridge: HostBridge): void {
  bridge = hostBridge;
}

export function callHost<Name extends keyof HostFunctions>(
  name: Name,
  ...values: Parameters<HostFunctions[Name]>
): ReturnType<HostFunctions[Name]> {
  const reply = parse(bridge(stringify([name, ...values]))) as HostReply;
  if (!("error" in reply)) return reply.value as ReturnType<HostFunctions[Name]>;
  throw Object.assign(new (ERRORS[reply.error.name] ?? Error)(reply.error.message), {
    name: reply.error.name,
  });
}

/** Scripts pass anything where the web's APIs expect text, and those APIs convert it. */
export const toText: (value: unknown) => string = String;
