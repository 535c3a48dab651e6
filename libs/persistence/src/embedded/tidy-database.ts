import type { Queryable } from "../database.ts";

/** Small, because a checkpoint holds the one connection for as long as it writes. */
const LOG_BYTES_PER_CHECKPOINT = 16 * 2 ** 20;
/** Vacuuming this much takes about 50 ms. */
const LARGE_TABLE_BYTES = 64 * 2 ** 20;

/**
 * Does the work of PostgreSQL's background processes, which PGlite lacks. Without it the log and the dead rows
 * would grow for ever, a start after a crash would replay everything, and queries would be planned blind.
 */
export async function tidyDatabase(database: Queryable): Promise<void> {
  await database.query("SELECT pg_stat_force_next_flush()");
  // Autovacuum's rule: a fixed number of rows plus a share of the table, so the cost per write stays constant.
  // A vacuum reads all of a table's indexes while callers wait, so a large one is put off until nobody is in a
  // call, or until most of the table is dead.
  const tables = await database.query<{ name: string; vacuum: boolean }>(
    {
      name: "untidy_tables",
      text: `
        SELECT name, vacuum FROM (
          SELECT oid::regclass::text AS name, pg_stat_get_mod_since_analyze(oid) > 1000 + 0.2 * reltuples AS changed,
            CASE WHEN dead > 1000 + 0.2 * reltuples THEN
              dead > reltuples OR pg_total_relation_size(oid) < $1 OR NOT EXISTS (
                SELECT FROM calls WHERE status = 'active' AND active_at > now() - interval '1 minute')
            END AS vacuum
          FROM pg_class, pg_stat_get_dead_tuples(oid) AS dead WHERE relkind = 'r'
        ) AS tables WHERE vacuum OR changed`,
    },
    [LARGE_TABLE_BYTES],
  );
  for (const { name, vacuum } of tables) await database.query(`${vacuum ? "VACUUM " : ""}ANALYZE ${name}`);

  const due = await database.query(
    "SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1",
    [LOG_BYTES_PER_CHECKPOINT],
  );
  if (due.length > 0) await database.query("CHECKPOINT");
}
