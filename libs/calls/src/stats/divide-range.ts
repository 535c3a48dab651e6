import type { Span, StatsRange } from "@patchbay/definitions";

const GRAIN_MS = { hour: 3_600_000, day: 86_400_000 };
const RANGES = {
  "24h": { grain: "hour", length: 24 },
  "7d": { grain: "day", length: 7 },
  "30d": { grain: "day", length: 30 },
} as const;

/** A range's periods, up to and including the one under way. */
export function divideRange(range: StatsRange): { grain: "hour" | "day"; total: Span; periods: Span[] } {
  const { grain, length } = RANGES[range];
  const step = GRAIN_MS[grain];
  const start = (Math.floor(Date.now() / step) + 1 - length) * step;
  const edge = (index: number): string => new Date(start + index * step).toISOString();
  return {
    grain,
    total: { since: edge(0), until: edge(length) },
    periods: Array.from({ length }, (_, index) => ({ since: edge(index), until: edge(index + 1) })),
  };
}

export function countsWithin<Count extends { startsAt: Date | null }>(span: Span, counts: Count[]): Count[] {
  const [since, until] = [Date.parse(span.since), Date.parse(span.until)];
  return counts.filter(({ startsAt }) => startsAt && +startsAt >= since && +startsAt < until);
}
