import type { Call, Item } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { useAllRuns } from "../calls/earlier-runs.ts";
import { Notice } from "../ui/notice.tsx";
import { Line, RunLine } from "./log.tsx";

/** A call's lines and runs in order. `streamed` are items that may not be stored yet. */
export function CallEntries({ call: newest, streamed = [] }: { call: Call; streamed?: Item[] }): ReactNode {
  const { call } = useAllRuns(newest);
  const items = new Map([...call.items, ...streamed].map((item) => [item.id, item]));
  const hooks = call.runs.filter(({ trigger }) => trigger !== "tool_call");
  const entries = [...hooks, ...items.values()].sort((a, b) => a.created_at.localeCompare(b.created_at));
  return entries.map((entry) =>
    "type" in entry ? (
      <ItemLine key={entry.id} item={entry} call={call} />
    ) : (
      <RunLine key={entry.id} run={entry} />
    ),
  );
}

function ItemLine({ item, call }: { item: Item; call: Call }): ReactNode {
  if (item.type === "message") return item.text !== "" && <Line speaker={item.role}>{item.text}</Line>;
  if (item.type === "handoff") return <Line speaker="system">{item.agent_name} took over</Line>;
  if (item.type === "error") return <Notice tone="danger">{item.message}</Notice>;
  if (item.type === "tool_call") return null;
  const run = call.runs.find(({ id, status }) => id === item.run_id && status !== "running");
  return run ? <RunLine run={run} /> : item.run_id === null && <Line speaker="system">{item.text}</Line>;
}
