import { toPage, type Page, type PageInput } from "@patchbay/definitions";
import type { Database } from "../database.ts";
import { pageClause } from "../sql/fragments.ts";

/** About 10 ms each. An index holds all that a search of the contacts reads. */
const ROWS_PER_STRETCH = { contacts: 20_000, runs: 4000 };

interface Scan<Row> {
  table: keyof typeof ROWS_PER_STRETCH;
  /** Conditions, as `pageClause` takes them, that an index answers in the order of ids. */
  indexed: Record<string, unknown>;
  /** Conditions that `select` sees to by itself. A stretch counts only the rows that meet them. */
  scope?: Record<string, unknown>;
  /** Conditions that must be tried on row after row. */
  unindexed: Record<string, unknown>;
  /** An index holds little but what matches, so the table is not read. */
  isNarrow?: boolean;
  select(clause: string, values: unknown[]): Promise<Row[]>;
}

/**
 * One page, newest first. A filter that matches little reads the whole table, so on the embedded database it
 * does that in stretches, between which live calls get the one connection.
 */
export async function scanPage<Row extends { id: string }>(
  database: Database,
  page: PageInput,
  scan: Scan<Row>,
): Promise<Page<Row>> {
  const inStretches =
    database.embedded && !scan.isNarrow && Object.values(scan.unindexed).some((value) => value !== undefined);
  const rows: Row[] = [];
  let { cursor } = page;
  do {
    const floor = inStretches ? await findFloor(database, scan, cursor) : undefined;
    const conditions = { ...scan.indexed, ...scan.unindexed, "id >= ?": floor };
    rows.push(...(await scan.select(...pageClause(conditions, { cursor, limit: page.limit - rows.length }))));
    cursor = floor;
  } while (cursor !== undefined && rows.length <= page.limit);
  return toPage(rows, page.limit, ({ id }) => id);
}

/** The last id of the stretch that follows `cursor`, unless that stretch reaches the end. */
async function findFloor(
  database: Database,
  { table, indexed, scope }: Scan<unknown>,
  cursor: string | undefined,
): Promise<string | undefined> {
  const [clause, values] = pageClause({ ...scope, ...indexed }, { cursor, limit: 0 });
  const [row] = await database.query<{ id: string }>(
    `SELECT id FROM ${table} ${clause} OFFSET ${ROWS_PER_STRETCH[table] - 1}`,
    values,
  );
  return row?.id;
}
