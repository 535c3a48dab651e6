import { PatchbayError } from "@patchbay/definitions";
import { LRUCache } from "lru-cache";

const PER_MINUTE = { messages: 60, requests: 600, "socket messages": 1200 };

const counts = new LRUCache<string, number>({ max: 100_000, ttl: 60_000, noUpdateTTL: true });

/** Counts one thing that a call's page does on this server, and throws past the limit. Anyone may be at that page. */
export function limitPage(callId: string, what: keyof typeof PER_MINUTE): void {
  const key = `${what}:${callId}`;
  const count = counts.get(key) ?? 0;
  if (count >= PER_MINUTE[what])
    throw new PatchbayError("TOO_MANY_REQUESTS", `A page may send ${PER_MINUTE[what]} ${what} a minute.`);
  counts.set(key, count + 1);
}
