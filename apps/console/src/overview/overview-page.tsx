"use client";

import { statsRangeSchema } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { useNames } from "../api/use-names.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { ToolFilter } from "../runs/tool-filter.tsx";
import { useSession } from "../shell/session.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Select } from "../ui/input.tsx";
import { Page } from "../ui/page.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { ModelFailures } from "./model-failures.tsx";
import { RunCharts } from "./run-charts.tsx";
import { SAMPLE_AGENT_ID, SampleCall } from "./sample-call.tsx";

const REFRESH_MS = 30_000;
const RANGES = [
  { value: "24h", label: "Last 24 hours" },
  { value: "7d", label: "Last 7 days" },
  { value: "30d", label: "Last 30 days" },
] as const;

export function OverviewPage(): ReactNode {
  const [{ range: wanted, tool_id }, change] = useQueryString();
  const range = statsRangeSchema.safeParse(wanted).data ?? "24h";
  const { can } = useSession();
  const tools = useNames("tools");
  const canTrySample = useNames("agents")?.has(SAMPLE_AGENT_ID) && can("editor");
  const refreshed = { refetchInterval: REFRESH_MS, placeholderData: keepPreviousData };
  const query = useQuery(api.runs.stats.queryOptions({ range, tool_id }, refreshed));
  const calls = useQuery(api.calls.stats.queryOptions({ range }, refreshed));
  const isQuiet = query.data?.total.runs === 0 && !tool_id;
  return (
    <Page
      title="Overview"
      actions={
        <>
          {canTrySample && query.data && !isQuiet && <SampleCall compact />}
          <ToolFilter />
          <Select
            aria-label="Range"
            value={range}
            options={RANGES}
            onValueChange={(chosen) => change({ range: chosen })}
          />
        </>
      }
    >
      {canTrySample && isQuiet && <SampleCall />}
      {!tool_id && calls.data && <ModelFailures stats={calls.data} />}
      <QueryView query={query}>
        {(stats) =>
          stats.total.runs > 0 ? (
            <RunCharts stats={stats} toolId={tool_id} />
          ) : (
            <EmptyState
              icon={ChartColumn}
              title="No live runs in this range"
              action={
                tools?.size === 0 &&
                can("editor") && (
                  <ButtonLink variant="primary" href="/tools">
                    Build your first tool
                  </ButtonLink>
                )
              }
            >
              Runs, failures and latency are charted here as calls use your tools. Test runs are not counted.
            </EmptyState>
          )
        }
      </QueryView>
    </Page>
  );
}
