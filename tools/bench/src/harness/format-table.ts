import type { Benchmark } from "./benchmark.ts";
import { alignRows, figure, median, verdict } from "./figures.ts";
import type { Result } from "./run-benchmark.ts";

export function formatTable({ title, unit, rounds, target }: Benchmark, results: Result[]): string {
  const ours = results.filter(({ role }) => role === "ours");
  const peers = results.filter(({ role }) => role === "peer");
  const headings = Object.keys(ours[0]?.rounds[0]?.also ?? {});
  const table = alignRows([
    ["", `median ${unit}`, "range", "times the first", ...headings],
    ...results.map((result) => [
      result.role === "floor" ? `${result.name} (floor)` : result.name,
      figure(median(costsOf(result))),
      `${figure(Math.min(...costsOf(result)))} to ${figure(Math.max(...costsOf(result)))}`,
      ratio(result, ours[0] ?? result).toFixed(2),
      ...headings.map((heading) => figure(median(result.rounds.map(({ also }) => also?.[heading] ?? NaN)))),
    ]),
  ]);
  const verdicts = ours.map((result) => {
    if ("under" in target)
      return `${result.name}: target ${target.under} ${unit}: ${verdict(median(costsOf(result)) < target.under)}.`;
    const lead = Math.min(...peers.map((peer) => ratio(peer, result)));
    return `${result.name}: the best peer costs ${lead.toFixed(2)}x that. Target ${target.lead}x: ${verdict(lead >= target.lead)}.`;
  });
  return [`${title} (${rounds} rounds)`, table, ...verdicts].join("\n");
}

function costsOf({ rounds }: Result): number[] {
  return rounds.map(({ cost }) => cost);
}

/** Taken within each round, and then the median over rounds. */
function ratio(result: Result, base: Result): number {
  return median(costsOf(result).map((cost, round) => cost / (base.rounds[round]?.cost ?? NaN)));
}
