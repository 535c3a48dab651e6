import { columns } from "./sql.ts";
import { textArray } from "./text-array.ts";

/**
 * Adds each column of `rows` to `values` as an array, and gives the SQL that reads each. The subquery hides
 * an array's length from the planner, which would otherwise plan a small batch anew every time.
 */
export function bindColumns(values: unknown[], types: string[], rows: unknown[][]): string[] {
  return columns(rows, types.length).map((column, index) => {
    const type = types[index];
    const position = values.push(type === "text" ? textArray(column as string[]) : column);
    return `(SELECT $${position}::${type}[])::${type}[]`;
  });
}
