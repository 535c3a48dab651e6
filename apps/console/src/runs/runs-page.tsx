"use client";

import type { RunSearch, RunSummary } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ListTree } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { formatDuration, humanize } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { timeColumn } from "../ui/columns.tsx";
import { DateFilter, FilterBar, FixedFilter, SelectFilter, TextFilter } from "../ui/filters.tsx";
import { Page } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";
import { describeTrigger } from "./describe-trigger.ts";
import { RunStatus } from "./run-status.tsx";
import { ToolFilter } from "./tool-filter.tsx";

const STATUSES = new Map([
  ["ok", "OK"],
  ["failed", "Failed"],
  ["finished", "OK or failed"],
]);

const COLUMNS: Column<RunSummary>[] = [
  { header: "Tool", cell: (run) => run.tool_name },
  { header: "Status", className: "w-20", cell: (run) => <RunStatus run={run} /> },
  { header: "Error", secondary: true, cell: (run) => run.error_type && humanize(run.error_type) },
  { header: "Trigger", secondary: true, className: "w-36 text-muted", cell: describeTrigger },
  {
    header: "Duration",
    secondary: true,
    className: "w-24 text-right tabular-nums",
    cell: (run) => run.status !== "running" && formatDuration(run.duration_ms),
  },
  timeColumn("Started", (run) => run.created_at, { className: "w-24 text-right" }),
];

export function RunsPage(): ReactNode {
  const [{ contact_key, tool_id, status, kind, since, until, min_duration_ms: slowest, cursor }] =
    useQueryString();
  const filter = {
    contact_key,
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
          <TextFilter name="contact_key" label="Exact contact key" />
          <ToolFilter />
          <SelectFilter name="status" label="Status" options={STATUSES} />
          <SelectFilter name="kind" label="Kind" options={["live", "test"]} />
          <DateFilter />
          {slowest && <FixedFilter>{formatDuration(Number(slowest))} or slower</FixedFilter>}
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
