import type { Benchmark } from "./benchmark.ts";
import type { Result } from "./run-benchmark.ts";

/** Each ratio is taken within a round, and then the median over rounds. */
export function formatTable({ title, unit, rounds, target }: Benchmark, results: Result[]): string {
  const ours = results.find(({ role }) => role === "ours")?.costs ?? [];
  const ratioOf = ({ costs }: Result): number =>
    median(costs.map((cost, round) => cost / (ours[round] ?? NaN)));
  const lead = Math.min(...results.filter(({ role }) => role === "peer").map(ratioOf));

  const rows = [
    ["", `median ${unit}`, "range", "times ours"],
    ...results.map((result) => [
      result.role === "floor" ? `${result.name} (floor)` : result.name,
      figure(median(result.costs)),
      `${figure(Math.min(...result.costs))} to ${figure(Math.max(...result.costs))}`,
      ratioOf(result).toFixed(2),
    ]),
  ];
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const lines = rows.map((row) =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column))))
      .join("   "),
  );
  const verdict = `The best peer costs ${lead.toFixed(2)}x ours. Target ${target}x: ${lead >= target ? "met" : "missed"}.`;
  return [`${title} (${rounds} rounds)`, ...lines, verdict].join("\n");
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

function figure(value: number): string {
  return value.toLocaleString("en-US", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}
