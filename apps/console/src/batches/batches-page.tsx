"use client";

import type { Batch } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import { Megaphone, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { AgentLink } from "../agents/agent-link.tsx";
import { api } from "../api/api.ts";
import { followWhile } from "../api/refresh-interval.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { useSession } from "../shell/session.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { timeColumn } from "../ui/columns.tsx";
import { Page } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";
import { BatchStatus, finishedIn, isMoving, nameOf, ProgressBar } from "./batch-progress.tsx";

const COLUMNS: Column<Batch>[] = [
  { header: "Name", cell: nameOf },
  { header: "Agent", secondary: true, cell: ({ agent_id }) => <AgentLink id={agent_id} /> },
  { header: "Status", className: "w-28", cell: (batch) => <BatchStatus batch={batch} /> },
  {
    header: "Progress",
    className: "max-md:w-24",
    cell: (batch) => (
      <div className="flex items-center gap-3">
        <ProgressBar batch={batch} className="w-24 shrink-0 max-md:w-full" />
        <span className="text-muted tabular-nums max-md:hidden">
          {finishedIn(batch).toLocaleString()} of {batch.total.toLocaleString()}
        </span>
      </div>
    ),
  },
  timeColumn("Created", ({ created_at }) => created_at, { secondary: true, className: "w-28 text-right" }),
];

export function BatchesPage(): ReactNode {
  const [{ cursor }] = useQueryString();
  const query = useQuery(
    api.batches.list.queryOptions(
      { cursor },
      { refetchInterval: followWhile(({ items }: { items: Batch[] }) => items.some(isMoving), 2000) },
    ),
  );
  return (
    <Page
      title="Batches"
      actions={
        useSession().can("editor") && (
          <ButtonLink size="sm" variant="primary" icon={Plus} href="/batches/new">
            New batch
          </ButtonLink>
        )
      }
    >
      <div>
        <PagedTable
          label="Batches"
          query={query}
          columns={COLUMNS}
          rowKey={({ id }) => id}
          href={({ id }) => routes.batch(id)}
          empty={
            <EmptyState icon={Megaphone} title="No batches yet">
              A batch has an agent call each person in a CSV file, with their row as userdata.
            </EmptyState>
          }
        />
      </div>
    </Page>
  );
}
