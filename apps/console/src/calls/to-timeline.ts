import type { Item, ItemOf, Run } from "@patchbay/definitions";

export type TimelineEntry =
  | ItemOf<"message" | "handoff" | "error">
  | { type: "run"; id: string; run: Run }
  /** The model asked for a tool and nothing ran, or nothing has yet. */
  | (ItemOf<"tool_call"> & { result: string | undefined });

/** After its prefix, an id sorts by the time when it was made. */
const timeOf = ({ id }: { id: string }): string => id.slice(id.indexOf("_"));

/** A call's items and runs as one list. A run stands in for the tool call that it answered. */
export function toTimeline({ items, runs }: { items: Item[]; runs: Run[] }): TimelineEntry[] {
  const results = new Map(
    items.flatMap((item) => (item.type === "tool_result" ? [[item.call_item_id, item] as const] : [])),
  );
  const ran = new Set(runs.flatMap(({ id, tool_call_id }) => [id, tool_call_id ?? id]));
  const entries: TimelineEntry[] = runs.map((run) => ({ type: "run", id: run.id, run }));
  for (const item of items) {
    if (item.type === "tool_call") {
      const result = results.get(item.id);
      if (!ran.has(result ? (result.run_id ?? "") : item.tool_call_id))
        entries.push({ ...item, result: result?.text });
    } else if (item.type !== "tool_result") {
      entries.push(item);
    }
  }
  return entries.sort((a, b) => (timeOf(a) < timeOf(b) ? -1 : 1));
}
