import {
  LATENCY_BAND_RATIO,
  type RunFigures,
  type RunPeriod,
  type RunStats,
  type RunStatsInput,
  type Span,
} from "@patchbay/definitions";
import { countRunsByBand, nameCountedTools, NO_BAND, type BandCount } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { countsWithin, divideRange } from "./divide-range.ts";

/** Counts and latencies of finished live runs. */
export async function getRunStats(
  { database }: CallsContext,
  workspaceId: string,
  input: RunStatsInput,
): Promise<RunStats> {
  const { grain, total, periods } = divideRange(input.range);
  const counts = await countRunsByBand(database, workspaceId, {
    grain,
    since: new Date(total.since),
    toolId: input.tool_id,
  });

  const toPeriod = (span: Span): RunPeriod => ({ ...span, ...toFigures(countsWithin(span, counts)) });
  const byTool = new Map<string, BandCount[]>();
  for (const count of counts) {
    if (count.toolId !== null) byTool.set(count.toolId, [...(byTool.get(count.toolId) ?? []), count]);
  }
  const tools = await nameCountedTools(database, workspaceId, [...byTool.keys()]);
  return {
    total: toPeriod(total),
    periods: periods.map(toPeriod),
    tools: tools
      .map((tool) => ({ ...tool, ...toFigures(byTool.get(tool.id) ?? []) }))
      .sort((a, b) => b.runs - a.runs),
  };
}

function toFigures(counts: BandCount[]): RunFigures {
  const timed = counts.filter(({ band }) => band !== NO_BAND);
  return {
    runs: sum(counts, "runs"),
    failures: sum(counts, "failures"),
    p50_ms: percentile(timed, 50),
    p95_ms: percentile(timed, 95),
  };
}

function sum(counts: BandCount[], field: "runs" | "failures"): number {
  return counts.reduce((total, count) => total + count[field], 0);
}

/** The middle of the band that holds the run of that rank. `counts` ascend by band. */
function percentile(counts: BandCount[], percent: number): number | null {
  let remaining = Math.ceil((sum(counts, "runs") * percent) / 100);
  const holder = counts.find(({ runs }) => (remaining -= runs) <= 0);
  return holder ? Number((LATENCY_BAND_RATIO ** (holder.band + 0.5)).toPrecision(4)) : null;
}
