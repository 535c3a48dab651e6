import type { JsonValue } from "./json-value.ts";

interface Counting {
  /** The count stops just past this. */
  limit: number;
  /** Objects that count as one, whatever they hold. */
  opaque?: ReadonlySet<unknown>;
}

/** How many values there are in `value`, itself included. */
export function countValues(value: JsonValue, { limit, opaque }: Counting): number {
  let count = 1;
  if (typeof value !== "object" || value === null || opaque?.has(value)) return count;
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (count > limit) break;
    count += countValues(member, { limit: limit - count, opaque });
  }
  return count;
}
