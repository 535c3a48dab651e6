import type { Batch, Recipient } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useEffect, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { Section } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import type { Column } from "../ui/table.tsx";
import { isMoving, RecipientStatus } from "./batch-progress.tsx";
import { UserdataLine } from "./userdata-line.tsx";

const COLUMNS: Column<Recipient>[] = [
  {
    header: "To",
    className: "w-40 font-medium tabular-nums",
    cell: ({ to, call_id }) =>
      call_id ? (
        <Link href={routes.call(call_id)} prefetch={false} className="link">
          {to}
        </Link>
      ) : (
        to
      ),
  },
  { header: "Outcome", className: "w-28", cell: ({ status }) => <RecipientStatus status={status} /> },
  { header: "Tries", className: "w-16 tabular-nums", cell: ({ attempts }) => attempts },
  { header: "Userdata", secondary: true, cell: ({ userdata }) => <UserdataLine userdata={userdata} /> },
  {
    header: "Summary",
    secondary: true,
    cell: ({ summary }) => <span title={summary ?? undefined}>{summary}</span>,
  },
];

export function RecipientList({ batch }: { batch: Batch }): ReactNode {
  const [{ cursor }] = useQueryString();
  const moving = isMoving(batch);
  const query = useQuery(
    api.batches.listRecipients.queryOptions(
      { id: batch.id, cursor },
      { placeholderData: keepPreviousData, refetchInterval: moving && 2000 },
    ),
  );
  const { refetch } = query;
  // The last outcomes may have come since the last poll.
  useEffect(() => void (moving || refetch()), [moving, refetch]);
  return (
    <Section title="Recipients">
      <PagedTable
        label="Recipients"
        query={query}
        columns={COLUMNS}
        rowKey={({ position }) => String(position)}
        pagerLabels={["Previous", "Next"]}
      />
    </Section>
  );
}
