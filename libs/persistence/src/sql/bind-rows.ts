import { columns } from "./fragments.ts";
import { textArray } from "./text-array.ts";

/** The type of each column of a row, by its name and in order. */
export type ColumnTypes = Record<string, "text" | "int" | "float8" | "boolean">;

/**
 * The values of a statement that `bindRows` adds to. Not an array literal, which V8 soon makes in its old generation
 * here: each batch's buffers would then wait for a full collection, and bring one on every 2,000 runs.
 */
export const startValues = (first: unknown): unknown[] => Array.of(first);

/**
 * Adds `rows` to a prepared statement's `values`, as an array for each column, and gives the subquery that reads them.
 *
 * PostgreSQL plans a prepared statement anew, which can take longer than running it, whenever a plan for the actual
 * values looks cheaper than its general one. So the arrays' lengths are hidden in subqueries, and the limit, which
 * is none, is a parameter: the general plan then expects one row, and any other plan ten.
 */
export function bindRows(values: unknown[], types: ColumnTypes, rows: unknown[][]): string {
  const typeList = Object.values(types);
  const arrays = columns(rows, typeList.length).map((column, index) => {
    const type = typeList[index];
    return `(SELECT $${values.push(type === "text" ? textArray(column as string[]) : column)}::${type}[])`;
  });
  return `(SELECT * FROM unnest(${arrays.join()}) AS rows(${Object.keys(types).join()}) LIMIT $${values.push(null)})`;
}
