import type { PageInput } from "@patchbay/definitions";

/** Turns rows into one array for each column, as `unnest` takes them. */
export function columns(rows: unknown[][], width: number): unknown[][] {
  return Array.from({ length: width }, (_, column) => rows.map((row) => row[column]));
}

/** A column in the API's format for times. */
export function isoTime(column: string): string {
  return `to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS ${column}`;
}

export function isServerAlive(serverIdColumn: string): string {
  return `EXISTS (SELECT 1 FROM servers WHERE servers.id = ${serverIdColumn} AND leased_until > now())`;
}

/**
 * The end of a query for one page, newest first, with a row to spare. Each condition has a `?` for its
 * value, and is left out if that is undefined, so that the planner can pick the index that fits.
 */
export function pageClause(
  conditions: Record<string, unknown>,
  { limit, cursor }: PageInput,
): [text: string, values: unknown[]] {
  const present = Object.entries({ ...conditions, "id < ?": cursor }).filter(
    ([, value]) => value !== undefined,
  );
  const where = present
    .map(([condition], index) => condition.replaceAll("?", () => `$${index + 1}`))
    .join(" AND ");
  return [
    `WHERE ${where || "true"} ORDER BY id DESC LIMIT $${present.length + 1}`,
    [...present.map(([, value]) => value), limit + 1],
  ];
}
