import {
  LATENCY_BAND_RATIO,
  type RunFigures,
  type RunPeriod,
  type RunStats,
  type RunStatsInput,
} from "@patchbay/definitions";
import { countRunsByBand, NO_BAND, type BandCount } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";

const GRAIN_MS = { hour: 3_600_000, day: 86_400_000 };
const RANGES = {
  "24h": { grain: "hour", length: 24 },
  "7d": { grain: "day", length: 7 },
  "30d": { grain: "day", length: 30 },
} as const;

/** Counts and latencies of finished live runs, up to and including the period under way. */
export async function getRunStats(
  { database }: CallsContext,
  workspaceId: string,
  input: RunStatsInput,
): Promise<RunStats> {
  const { grain, length } = RANGES[input.range];
  const step = GRAIN_MS[grain];
  const end = (Math.floor(Date.now() / step) + 1) * step;
  const start = end - length * step;
  const counts = await countRunsByBand(database, workspaceId, {
    grain,
    since: new Date(start),
    toolId: input.tool_id,
  });

  const toPeriod = (since: number, until: number): RunPeriod => ({
    since: new Date(since).toISOString(),
    until: new Date(until).toISOString(),
    ...toFigures(counts.filter(({ startsAt }) => startsAt && +startsAt >= since && +startsAt < until)),
  });
  const byTool = new Map<string, BandCount[]>();
  for (const count of counts) {
    if (count.toolId !== null) byTool.set(count.toolId, [...(byTool.get(count.toolId) ?? []), count]);
  }
  return {
    total: toPeriod(start, end),
    periods: Array.from({ length }, (_, index) => toPeriod(start + index * step, start + (index + 1) * step)),
    tools: Array.from(byTool, ([id, bands]) => ({
      id,
      name: bands[0]?.toolName ?? null,
      ...toFigures(bands),
    })).sort((a, b) => b.runs - a.runs),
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
