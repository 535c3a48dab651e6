import type { Queryable } from "../database.ts";

/** Small, because a checkpoint holds the one connection for as long as it writes. */
const LOG_BYTES_PER_CHECKPOINT = 16 * 2 ** 20;

/**
 * Does the work of PostgreSQL's background processes, which PGlite lacks. Without it the log and the dead rows
 * would grow for ever, a start after a crash would replay everything, and queries would be planned blind.
 */
export async function tidyDatabase(database: Queryable): Promise<void> {
  await database.query("SELECT pg_stat_force_next_flush()");
  // Autovacuum's rule: a fixed number of rows plus a share of the table, so the cost per write stays constant.
  const tables = await database.query<{ name: string; bloated: boolean }>({
    name: "untidy_tables",
    text: `SELECT name, bloated FROM (
             SELECT oid::regclass::text AS name,
                    pg_stat_get_dead_tuples(oid) > 1000 + 0.2 * reltuples AS bloated,
                    pg_stat_get_mod_since_analyze(oid) > 1000 + 0.2 * reltuples AS changed
             FROM pg_class WHERE relkind = 'r'
           ) AS tables WHERE bloated OR changed`,
  });
  for (const { name, bloated } of tables) await database.query(`${bloated ? "VACUUM " : ""}ANALYZE ${name}`);

  const due = await database.query(
    "SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1",
    [LOG_BYTES_PER_CHECKPOINT],
  );
  if (due.length > 0) await database.query("CHECKPOINT");
}
