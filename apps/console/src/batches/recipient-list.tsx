import type { Batch, Recipient } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useEffect, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { followWhile } from "../api/refresh-interval.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { FilterBar, SelectFilter } from "../ui/filters.tsx";
import { Section } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";
import { isMoving, meaningOf, RECIPIENT_STATUSES, RecipientStatus } from "./batch-progress.tsx";
import { UserdataLine } from "./userdata-line.tsx";

const COLUMNS: Column<Recipient>[] = [
  {
    header: "To",
    className: "w-40 font-medium tabular-nums",
    cell: ({ to, call_id }) =>
      call_id ? (
        <Link href={routes.call(call_id)} prefetch={false} className="link">
          {to || "Erased"}
        </Link>
      ) : (
        to || "Erased"
      ),
  },
  { header: "Outcome", className: "w-32", cell: ({ status }) => <RecipientStatus status={status} /> },
  { header: "Tries", className: "w-16 tabular-nums", cell: ({ attempts }) => attempts },
  { header: "Userdata", secondary: true, cell: ({ userdata }) => <UserdataLine userdata={userdata} /> },
  {
    header: "Summary",
    secondary: true,
    cell: ({ summary }) => <span title={summary ?? undefined}>{summary}</span>,
  },
];

export function RecipientList({ batch }: { batch: Batch }): ReactNode {
  const [{ cursor, ...filter }] = useQueryString();
  const status = [...RECIPIENT_STATUSES.keys()].find((known) => known === filter.status);
  const moving = isMoving(batch);
  const query = useQuery(
    api.batches.listRecipients.queryOptions(
      { id: batch.id, status, cursor },
      { placeholderData: keepPreviousData, refetchInterval: followWhile(() => moving, 2000) },
    ),
  );
  const { refetch } = query;
  // The last outcomes may have come since the last poll.
  useEffect(() => void (moving || refetch()), [moving, refetch]);
  return (
    <Section title="Recipients">
      <FilterBar names={["status"]}>
        <SelectFilter name="status" label="Outcome" options={RECIPIENT_STATUSES} />
        {status && <span className="text-muted">{meaningOf(status)}</span>}
      </FilterBar>
      <PagedTable
        label="Recipients"
        query={query}
        columns={COLUMNS}
        rowKey={({ position }) => String(position)}
        empty={<EmptyState title="Nobody has this outcome" />}
        pagerLabels={["Previous", "Next"]}
      />
    </Section>
  );
}
