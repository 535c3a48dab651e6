export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((percent / 100) * values.length)] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 50);
}

export function figure(value: number): string {
  if (Number.isNaN(value)) return "";
  return value.toLocaleString("en-US", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}

export function verdict(isMet: boolean): string {
  return isMet ? "met" : "missed";
}

/** The first column to the left, the others to the right. */
export function alignRows(rows: string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const align = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column));
  return rows.map((row) => row.map(align).join("   ")).join("\n");
}
