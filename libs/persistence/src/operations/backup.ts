import type { Database, DatabaseLocation, Queryable } from "../database.ts";
import { migrations } from "../generated/migrations.ts";
import { IncompatibleDatabaseError } from "../migrate.ts";
import { openDatabase } from "../open-database.ts";

/** A backup is these entries, in this order. Every value is in PostgreSQL's text form, which any later version reads. */
export type BackupEntry =
  | { format: typeof FORMAT; migrations: string[] }
  | { table: string; columns: string[]; rows: (string | null)[][] }
  | { queue: string; data: object; retryLimit: number }
  | { total_rows: number };

export class BackupError extends Error {
  override name = "BackupError";
}

const FORMAT = "patchbay-backup-1";
const ROWS_PER_ENTRY = 200;
/** Each database has its own. */
const LEFT_OUT = ["schema_migrations", "servers"];

interface Table {
  name: string;
  columns: { name: string; type: string }[];
  parents: string[];
}

/** Hands over the whole database as of one moment. It holds a connection throughout, so on the embedded database use a snapshot. */
export function dumpDatabase(
  database: Database,
  write: (entry: BackupEntry) => Promise<void>,
): Promise<number> {
  return database.transaction(async (transaction) => {
    await transaction.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    await write({ format: FORMAT, migrations: migrations.map(({ name }) => name) });
    let total = 0;
    for (const { name: table, columns: typed } of await listTables(transaction)) {
      const columns = typed.map(({ name }) => name);
      await transaction.query(
        `DECLARE dump CURSOR FOR SELECT ARRAY[${columns.map((name) => `"${name}"::text`).join()}] AS row FROM "${table}"`,
      );
      for (;;) {
        const rows = await transaction.query<{ row: (string | null)[] }>(`FETCH ${ROWS_PER_ENTRY} FROM dump`);
        if (rows.length === 0) break;
        await write({ table, columns, rows: rows.map(({ row }) => row) });
        total += rows.length;
      }
      await transaction.query("CLOSE dump");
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

/** Fills an empty database, with all of the backup or none. Its next opening migrates it from the backup's version. */
export async function restoreDatabase(
  location: DatabaseLocation,
  entries: AsyncIterableIterator<BackupEntry>,
): Promise<number> {
  const header: BackupEntry | undefined = (await entries.next()).value;
  if (!header || !("format" in header) || header.format !== FORMAT)
    throw new BackupError("This is not a backup that 'patchbay backup' wrote.");
  if (header.migrations.some((name, index) => name !== migrations[index]?.name))
    throw new BackupError("A newer version of Patchbay wrote this backup.");
  const database = await openDatabase(location, { migrationCount: header.migrations.length }).catch(
    (error: unknown) => {
      throw error instanceof IncompatibleDatabaseError ? notEmpty() : error;
    },
  );
  try {
    return await database.transaction((transaction) => load(database, transaction, entries));
  } finally {
    await database.close();
  }
}

async function load(
  { jobs }: Database,
  transaction: Queryable,
  entries: AsyncIterable<BackupEntry>,
): Promise<number> {
  if (
    (await transaction.query("SELECT 1 FROM workspaces UNION ALL SELECT 1 FROM settings LIMIT 1")).length > 0
  )
    throw notEmpty();
  const tables = await listTables(transaction);
  let total = 0;
  for await (const entry of entries) {
    if ("total_rows" in entry && entry.total_rows === total) {
      await holdPhoneCalls(transaction);
      return total;
    }
    if ("queue" in entry)
      await jobs.send(entry.queue, entry.data, { transaction, retryLimit: entry.retryLimit });
    if (!("table" in entry)) continue;
    const known = tables.find(({ name }) => name === entry.table)?.columns;
    const types = entry.columns.map((column) => known?.find(({ name }) => name === column)?.type);
    if (types.includes(undefined))
      throw new BackupError(`The backup's table '${entry.table}' does not fit this version of Patchbay.`);
    await transaction.query(
      `INSERT INTO "${entry.table}" ("${entry.columns.join('","')}")
       SELECT ${types.map((type, index) => `(row ->> ${index})::${type}`).join()} FROM json_array_elements($1::json) AS row`,
      [JSON.stringify(entry.rows)],
    );
    total += entry.rows.length;
  }
  throw new BackupError("The backup is incomplete, so nothing was restored.");
}

/** Whoever was called after the backup was made would be called again. */
async function holdPhoneCalls(transaction: Queryable): Promise<void> {
  await transaction.query("UPDATE batches SET status = 'paused', error = $1 WHERE status = 'running'", [
    "Restored from a backup. Anyone who was called since it was made is still listed as waiting.",
  ]);
}

function notEmpty(): BackupError {
  return new BackupError(
    "The database is not empty. Restore into a new data folder or database, before any server has started on it.",
  );
}

/** Each table comes after those that it refers to. */
async function listTables(transaction: Queryable): Promise<Table[]> {
  const left = await transaction.query<Table>(
    `SELECT relname AS name,
       (SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = class.oid AND attnum > 0 AND NOT attisdropped) AS columns,
       ARRAY(SELECT confrelid::regclass::text FROM pg_constraint WHERE conrelid = class.oid AND contype = 'f' AND confrelid <> conrelid) AS parents
     FROM pg_class AS class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname <> ALL($1) ORDER BY relname`,
    [LEFT_OUT],
  );
  const ordered: Table[] = [];
  while (left.length > 0)
    ordered.push(
      ...left.splice(
        left.findIndex(({ parents }) => !left.some(({ name }) => parents.includes(name))),
        1,
      ),
    );
  return ordered;
}
