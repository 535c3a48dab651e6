import { MAX_USERDATA_BYTES, PatchbayError } from "@patchbay/definitions";
import { CopyOnWriteObject, type JsonObject, type JsonValue } from "@patchbay/json";
import type { RunBag } from "./run-host.ts";

/** What a member adds to its object's JSON text: `"key":value,`. */
export function memberBytes(key: string, value: JsonValue | undefined): number {
  return value === undefined
    ? 0
    : Buffer.byteLength(JSON.stringify(key)) + Buffer.byteLength(JSON.stringify(value)) + 2;
}

export function assertUserdataFits(bytes: number): void {
  if (bytes <= MAX_USERDATA_BYTES) return;
  throw new PatchbayError(
    "BAD_REQUEST",
    `userdata would exceed its limit of ${MAX_USERDATA_BYTES} bytes (256 KiB)`,
  );
}

/** Userdata that belongs to no call. What `read` gave never changes. */
export function createScratchBag(initial: JsonObject): RunBag {
  const current = new CopyOnWriteObject();
  // Two braces, less the last comma.
  let bytes = 1;
  const bag: RunBag = {
    read: () => current.snapshot(),
    write(values) {
      const members = Object.entries(values);
      const nextBytes = members.reduce(
        (sum, [key, value]) => sum + memberBytes(key, value) - memberBytes(key, current.get(key)),
        bytes,
      );
      assertUserdataFits(nextBytes);
      for (const [key, value] of members) current.set(key, value);
      bytes = nextBytes;
    },
  };
  bag.write(initial);
  return bag;
}
