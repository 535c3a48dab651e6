import type { StartFilter } from "@patchbay/definitions";

/** An id is made a little before its row's time, and by another clock. A test run's is made before it runs. */
const ID_SLACK_MS = 10 * 60_000;

/**
 * Conditions, as `pageClause` takes them, for the rows that started in a span. An id starts with its time,
 * so `nearby` is a range of any index that ends in ids, and `exactly` trims its edges.
 */
export function startedWithin(
  prefix: "call" | "run",
  { since, until }: StartFilter,
): Record<"nearby" | "exactly", Record<string, unknown>> {
  const idAt = (ms: number): string => `${prefix}_${Math.max(0, ms).toString(16).padStart(12, "0")}`;
  return {
    nearby: {
      "id > ?": since && idAt(Date.parse(since) - ID_SLACK_MS),
      "id <= ?": until && idAt(Date.parse(until) + ID_SLACK_MS),
    },
    exactly: { "created_at >= ?": since && new Date(since), "created_at < ?": until && new Date(until) },
  };
}
