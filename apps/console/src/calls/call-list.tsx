import type { CallFilter, CallSummary } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { useNames } from "../api/use-names.ts";
import { contactLabel } from "../contacts/contact-label.ts";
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
  const nameOf = (id: string): string => agents?.get(id) ?? "A deleted agent";
  const columns: Column<CallSummary>[] = [
    {
      header: "Contact",
      cell: ({ contact_key }) =>
        contact_key === null ? <span className="text-muted">Erased</span> : contactLabel(contact_key),
    },
    {
      header: "Agent",
      secondary: true,
      cell: ({ agent_id, handed_to }) =>
        agents && [nameOf(agent_id), handed_to.map(nameOf).join(", ")].filter(Boolean).join(" → "),
    },
    { header: "Channel", secondary: true, className: "w-24", cell: (call) => humanize(call.channel) },
    { header: "Status", className: "w-28 lg:w-48", cell: (call) => <CallStatus call={call} /> },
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
