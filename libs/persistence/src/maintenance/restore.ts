import type { Database, DatabaseLocation } from "../database.ts";
import type { Queryable } from "../queryable.ts";
import { migrations } from "../generated/migrations.ts";
import { IncompatibleDatabaseError } from "../migrate.ts";
import { openDatabase } from "../open-database.ts";
import { BACKUP_FORMAT, BackupError, inGroups, type BackupEntry } from "./backup-format.ts";
import { listTables } from "./list-tables.ts";
import { holdWork, type HeldWork } from "./restored-work.ts";
import { listAccess, withdrawAccess, type Access } from "./restored-access.ts";

/** A backup cannot tell what happened after it was made, so whatever the operator does not vouch for is stopped. */
export interface RestoreOptions {
  /** No key was revoked and no person removed since. */
  keepAccess?: boolean;
  /** No call or batch went on since. */
  keepWork?: boolean;
  /** A key that the operator gives the new database in any case. */
  trustedKey?: string | undefined;
}

export interface Restored {
  rows: number;
  withdrawn: Access[];
  kept: Access[];
  held: HeldWork;
}

/**
 * Fills an empty database, with all of the backup or none. Its next opening migrates it from the backup's version,
 * so every statement here must fit the schema of every release.
 */
export async function restoreDatabase(
  location: DatabaseLocation,
  entries: AsyncIterableIterator<BackupEntry>,
  { keepAccess = false, keepWork = false, trustedKey }: RestoreOptions = {},
): Promise<Restored> {
  const header: BackupEntry | undefined = (await entries.next()).value;
  if (!header || !("format" in header) || header.format !== BACKUP_FORMAT)
    throw new BackupError("This is not a backup that 'patchbay backup' wrote.");
  if (header.migrations.some((name, index) => name !== migrations[index]?.name))
    throw new BackupError("A newer version of Patchbay wrote this backup.");
  const database = await openDatabase(location, {
    migrationCount: header.migrations.length,
    // Upkeep gives up waiting for the embedded database's one connection, which is no failure of the restore.
    onError: () => {},
  }).catch((error: unknown) => {
    throw error instanceof IncompatibleDatabaseError ? notEmpty() : error;
  });
  try {
    return await database.transaction(async (transaction) => {
      const rows = await load(database, transaction, entries);
      const withdrawn = keepAccess ? [] : await withdrawAccess(transaction, trustedKey);
      const held = keepWork ? { calls: 0, batches: 0 } : await holdWork(database, transaction);
      return { rows, withdrawn, kept: await listAccess(transaction), held };
    });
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
    if ("total_rows" in entry && entry.total_rows === total) return total;
    if ("queue" in entry)
      await jobs.send(entry.queue, entry.data, { transaction, retryLimit: entry.retryLimit });
    if (!("table" in entry)) continue;
    const known = tables.find(({ name }) => name === entry.table)?.columns;
    const types = entry.columns.map((column) => known?.find(({ name }) => name === column)?.type);
    if (types.includes(undefined))
      throw new BackupError(`The backup's table '${entry.table}' does not fit this version of Patchbay.`);
    const insert = `INSERT INTO "${entry.table}" ("${entry.columns.join('","')}")
      SELECT ${types.map((type, index) => `(row ->> ${index})::${type}`).join()} FROM jsonb_array_elements($1::jsonb) AS row`;
    // The first release put 200 rows in an entry, whatever their size.
    for await (const rows of inGroups(entry.rows)) await transaction.query(insert, [JSON.stringify(rows)]);
    total += entry.rows.length;
  }
  throw new BackupError("The backup is incomplete, so nothing was restored.");
}

function notEmpty(): BackupError {
  return new BackupError(
    "The database is not empty. Restore into a new data folder or database, before any server has started on it.",
  );
}
