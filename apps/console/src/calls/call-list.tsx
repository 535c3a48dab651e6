import type { CallFilter, CallSummary } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { useNames } from "../api/use-names.ts";
import { formatDuration, humanize } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { timeColumn } from "../ui/columns.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import type { Column } from "../ui/table.tsx";
import { CallStatus } from "./call-status.tsx";

/** Polling holds no state at any server, and pauses while the tab is hidden. */
export const LIVE_MS = 2000;

export function lengthOf({ created_at, ended_at }: CallSummary): string | null {
  return ended_at && formatDuration(Date.parse(ended_at) - Date.parse(created_at));
}

export function CallList({ filter, empty }: { filter: Partial<CallFilter>; empty: ReactNode }): ReactNode {
  const [{ cursor }] = useQueryString();
  const agents = useNames("agents");
  const query = useQuery(
    api.calls.list.queryOptions(
      { ...filter, cursor },
      { refetchInterval: LIVE_MS, placeholderData: keepPreviousData },
    ),
  );
  const columns: Column<CallSummary>[] = [
    { header: "Contact", cell: (call) => call.contact_key ?? <span className="text-muted">Erased</span> },
    {
      header: "Agent",
      secondary: true,
      cell: (call) =>
        agents && (agents.get(call.agent_id) ?? <span className="text-muted">Deleted agent</span>),
    },
    { header: "Channel", secondary: true, className: "w-24", cell: (call) => humanize(call.channel) },
    { header: "Status", className: "w-24", cell: (call) => <CallStatus status={call.status} /> },
    { header: "Length", secondary: true, className: "w-24 text-right tabular-nums", cell: lengthOf },
    timeColumn("Started", (call) => call.created_at, { className: "w-24 text-right" }),
  ];
  return (
    <PagedTable
      label="Calls"
      query={query}
      columns={columns}
      rowKey={({ id }) => id}
      href={({ id }) => routes.call(id)}
      empty={empty}
    />
  );
}
