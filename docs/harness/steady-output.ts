import { format } from "prettier";

const VARYING: [pattern: RegExp, standIn: (count: number, match: string) => string][] = [
  [/\b[a-z]+_[0-9a-f]{32}\b/g, (count, match) => `${match.split("_")[0]}_${String(count).padStart(4, "0")}…`],
  [/\bBK-\d{6}\b/g, (count) => `BK-${482_912 + count}`],
  [/\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/g, () => "2027-01-04T09:30:00.000Z"],
  [/(?<=patchbay_history":")\d{4}-\d\d-\d\d/g, () => "2027-01-04"],
  [/(?<=Today is )\w+, \d+ \w+ \d{4}/g, () => "Monday, 4 January 2027"],
  [/(?<=_ms": ?)[\d.]+|[\d.]+(?= ?ms\b)/g, () => "1"],
  [/(?<=127\.0\.0\.1:)\d+/g, () => "4400"],
];

/**
 * Makes output the same on every run, and formats its lines of JSON. Within one folder, equal values get
 * equal stand-ins and different ones differ, so the output still proves that a value came back.
 */
export function createSteadier(): (output: string) => Promise<string> {
  const rules = VARYING.map(([pattern, standIn]) => ({ pattern, standIn, seen: new Map<string, string>() }));
  return async (output) => {
    let text = output;
    for (const { pattern, standIn, seen } of rules) {
      text = text.replace(
        pattern,
        (match) => seen.get(match) ?? seen.set(match, standIn(seen.size + 1, match)).get(match) ?? match,
      );
    }
    const lines = text.trim().split("\n");
    const formatted = await Promise.all(
      lines.map(async (line) =>
        /^\{".*\}$/.test(line) ? format(line, { parser: "json", printWidth: 90 }) : `${line}\n`,
      ),
    );
    return formatted.join("").trimStart();
  };
}
