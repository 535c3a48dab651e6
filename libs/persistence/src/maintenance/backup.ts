import type { Database } from "../database.ts";
import type { Queryable } from "../queryable.ts";
import { BACKUP_FORMAT, inGroups, type BackupEntry, type BackupRow } from "./backup-format.ts";
import { listTables, type Table } from "./list-tables.ts";

const ROWS_PER_FETCH = 200;
const SMALL_ROW_BYTES = 32 * 1024;

/** Hands over the whole database as of one moment. It holds a connection throughout, so on the embedded database use a snapshot. */
export function dumpDatabase(
  database: Database,
  write: (entry: BackupEntry) => Promise<void>,
): Promise<number> {
  return database.transaction(async (transaction) => {
    await transaction.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    const applied = await transaction.query<{ name: string }>(
      "SELECT name FROM schema_migrations ORDER BY name",
    );
    await write({ format: BACKUP_FORMAT, migrations: applied.map(({ name }) => name) });
    let total = 0;
    for (const table of await listTables(transaction)) {
      const columns = table.columns.map(({ name }) => name);
      for await (const rows of inGroups(readRows(transaction, table))) {
        await write({ table: table.name, columns, rows });
        total += rows.length;
      }
    }
    const jobs = await transaction.query<{ name: string; json: string; retry_limit: number }>(
      "SELECT name, data ->> 'json' AS json, retry_limit FROM pgboss.job WHERE state < 'completed' AND data ? 'json'",
    );
    for (const { name, json, retry_limit } of jobs)
      await write({ queue: name, data: JSON.parse(json) as object, retryLimit: retry_limit });
    await write({ total_rows: total });
    return total;
  });
}

/** A cursor counts rows, not bytes. So it brings only the place of a large row, which is then read alone. */
async function* readRows(transaction: Queryable, table: Table): AsyncGenerator<BackupRow> {
  const values = table.columns.map(({ name }) => `"${name}"::text`);
  const bytes = values.map((value) => `coalesce(octet_length(${value}), 0)`).join(" + ");
  const asJson = `to_json(ARRAY[${values.join()}])`;
  await transaction.query(
    `DECLARE dump CURSOR FOR SELECT ctid, CASE WHEN ${bytes} <= ${SMALL_ROW_BYTES} THEN ${asJson} END AS row FROM "${table.name}"`,
  );
  for (;;) {
    const fetched = await transaction.query<{ ctid: string; row: BackupRow | null }>(
      `FETCH ${ROWS_PER_FETCH} FROM dump`,
    );
    if (fetched.length === 0) break;
    for (const { ctid, row } of fetched) {
      if (row) {
        yield row;
        continue;
      }
      const [large] = await transaction.query<{ row: BackupRow }>(
        `SELECT ${asJson} AS row FROM "${table.name}" WHERE ctid = $1`,
        [ctid],
      );
      yield large!.row;
    }
  }
  await transaction.query("CLOSE dump");
}
