import { LATENCY_BAND_RATIO, type RunFigures, type RunPeriod, type RunStats } from "@patchbay/definitions";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatDuration } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { Section } from "../ui/page.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { BarChart } from "./bar-chart.tsx";

type Filter = Record<string, string>;

const FAILED = { status: "failed" };
const compact = new Intl.NumberFormat(undefined, { notation: "compact", maximumSignificantDigits: 3 });
const percent = new Intl.NumberFormat(undefined, { style: "percent", maximumSignificantDigits: 2 });
const formatCount = (count: number): string =>
  count < 10_000 ? count.toLocaleString() : compact.format(count);
const formatLatency = (ms: number | null): string => (ms === null ? "–" : formatDuration(ms));

/** A percentile is the middle of a band. From the band's start, the list includes the run that set it. */
function slowest({ p95_ms }: RunFigures): Filter {
  return { min_duration_ms: ((0.999 * (p95_ms ?? 0)) / Math.sqrt(LATENCY_BAND_RATIO)).toPrecision(4) };
}

function labelOf({ kind, name, run_name }: RunStats["tools"][number]): string {
  if (kind === "tool") return name ?? `${run_name} (deleted)`;
  return name === null ? `${run_name} (handoff to a deleted agent)` : `Handoff to ${name}`;
}

export function RunCharts({
  stats: { total, periods, tools },
  toolId,
}: {
  stats: RunStats;
  toolId: string | undefined;
}): ReactNode {
  const runsOf = ({ since, until }: RunPeriod, filter?: Filter): string =>
    routes.runs({
      kind: "live",
      status: "finished",
      since,
      until,
      ...(toolId && { tool_id: toolId }),
      ...filter,
    });
  const headline = (text: string, filter: Filter | undefined, note?: string): ReactNode => (
    <Link href={runsOf(total, filter)} prefetch={false} className="mr-4 rounded-xs hover:text-accent">
      {text} <span className="text-xs font-normal tracking-normal text-muted">{note}</span>
    </Link>
  );
  const cell = (text: string, tool_id: string, filter: Filter): ReactNode => (
    <Link href={runsOf(total, { tool_id, ...filter })} prefetch={false} className="link">
      {text}
    </Link>
  );
  const number = "text-right tabular-nums";
  const columns: Column<RunStats["tools"][number]>[] = [
    { header: "Tool", cell: labelOf },
    { header: "Runs", className: `w-18 md:w-28 ${number}`, cell: ({ runs }) => formatCount(runs) },
    {
      header: "Failures",
      secondary: true,
      className: `w-36 ${number}`,
      cell: ({ id, runs, failures }) =>
        failures === 0 ? (
          <span className="text-muted">0</span>
        ) : (
          cell(`${formatCount(failures)} (${percent.format(failures / runs)})`, id, FAILED)
        ),
    },
    {
      header: "p50",
      secondary: true,
      className: `w-28 ${number}`,
      cell: ({ p50_ms }) => formatLatency(p50_ms),
    },
    {
      header: "p95",
      className: `w-22 md:w-28 ${number}`,
      cell: (tool) => cell(formatLatency(tool.p95_ms), tool.id, slowest(tool)),
    },
  ];
  return (
    <>
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        <BarChart
          title="Runs"
          headline={headline(total.runs.toLocaleString(), undefined)}
          periods={periods}
          series={[{ label: "Runs", field: "runs", color: "bg-accent-solid" }]}
          format={formatCount}
          href={runsOf}
        />
        <BarChart
          title="Failures"
          headline={headline(
            total.failures.toLocaleString(),
            FAILED,
            `${percent.format(total.failures / total.runs)} of runs`,
          )}
          periods={periods}
          series={[{ label: "Failures", field: "failures", color: "bg-danger-solid" }]}
          format={formatCount}
          href={(period) => runsOf(period, FAILED)}
        />
        <BarChart
          title="Latency"
          className="lg:col-span-2"
          headline={
            <>
              {headline(formatLatency(total.p50_ms), undefined, "p50")}
              {headline(formatLatency(total.p95_ms), slowest(total), "p95")}
            </>
          }
          periods={periods}
          series={[
            { label: "p95", field: "p95_ms", color: "bg-accent/35" },
            { label: "p50", field: "p50_ms", color: "bg-accent-solid" },
          ]}
          format={formatDuration}
          href={(period) => runsOf(period, slowest(period))}
        />
      </div>
      <Section title="By tool">
        <Table
          label="By tool"
          columns={columns}
          rows={tools}
          rowKey={({ id }) => id}
          href={({ id }) => runsOf(total, { tool_id: id })}
        />
      </Section>
    </>
  );
}
