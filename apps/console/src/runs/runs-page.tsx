"use client";

import type { RunSearch, RunSummary } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ListTree } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { useNames } from "../api/use-names.ts";
import { formatDuration, formatSpan, humanize } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { Badge } from "../ui/badge.tsx";
import { timeColumn } from "../ui/columns.tsx";
import { FilterBar, SelectFilter } from "../ui/filters.tsx";
import { Page } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";
import { RunStatus } from "./run-status.tsx";

const STATUSES = new Map([
  ["ok", "OK"],
  ["failed", "Failed"],
]);

const COLUMNS: Column<RunSummary>[] = [
  { header: "Tool", cell: (run) => run.tool_name },
  { header: "Status", className: "w-20", cell: (run) => <RunStatus run={run} /> },
  { header: "Error", secondary: true, cell: (run) => run.error_type && humanize(run.error_type) },
  { header: "Trigger", secondary: true, className: "w-28 text-muted", cell: (run) => humanize(run.trigger) },
  {
    header: "Duration",
    secondary: true,
    className: "w-24 text-right tabular-nums",
    cell: (run) => run.status !== "running" && formatDuration(run.duration_ms),
  },
  timeColumn("Started", (run) => run.created_at, { className: "w-24 text-right" }),
];

export function RunsPage(): ReactNode {
  const [{ tool_id, status, kind, since, until, min_duration_ms: slowest, cursor }] = useQueryString();
  const filter = {
    tool_id,
    status,
    kind,
    since,
    until,
    min_duration_ms: slowest && Number(slowest),
  } as Partial<RunSearch>;
  const query = useQuery(
    api.runs.list.queryOptions({ ...filter, cursor }, { placeholderData: keepPreviousData }),
  );
  const empty = Object.values(filter).some(Boolean) ? (
    <EmptyState icon={ListTree} title="No runs match these filters" />
  ) : (
    <EmptyState icon={ListTree} title="No runs yet">
      A run is one use of a tool, in a call or in a test.
    </EmptyState>
  );
  return (
    <Page title="Runs">
      <div>
        <FilterBar names={Object.keys(filter)}>
          <SelectFilter name="tool_id" label="Tool" options={useNames("tools")} />
          <SelectFilter name="status" label="Status" options={STATUSES} />
          <SelectFilter name="kind" label="Kind" options={["live", "test"]} />
          {since && until && query.data && (
            <Badge tone="accent" className="h-8 rounded-md px-2.5">
              {formatSpan(since, until)}
            </Badge>
          )}
          {slowest && (
            <Badge tone="accent" className="h-8 rounded-md px-2.5">
              {formatDuration(Number(slowest))} or slower
            </Badge>
          )}
        </FilterBar>
        <PagedTable
          label="Runs"
          query={query}
          columns={COLUMNS}
          rowKey={({ id }) => id}
          href={({ id }) => routes.run(id)}
          empty={empty}
        />
      </div>
    </Page>
  );
}
