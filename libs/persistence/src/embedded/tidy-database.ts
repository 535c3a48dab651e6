import type { Queryable } from "../queryable.ts";

/** Small, because a checkpoint holds the one connection for as long as it writes. */
const LOG_BYTES_PER_CHECKPOINT = 16 * 2 ** 20;
/** Vacuuming this much takes about 50 ms. */
const LARGE_TABLE_BYTES = 64 * 2 ** 20;

// What is due follows autovacuum: a fixed number of rows plus a share of the table, so the cost per write stays
// constant, or a table so old that transaction ids could wrap around. A vacuum reads all of a table's indexes while
// callers wait, so a large one is put off until nobody is in a call. Each run leaves one dead row, and never two.
const UNTIDY_TABLES = `
  SELECT name, vacuum, changed FROM (
    SELECT oid::regclass::text AS name,
      relkind = 'r' AND pg_stat_get_mod_since_analyze(oid) > 1000 + 0.2 * reltuples AS changed,
      CASE WHEN dead > 1000 + 0.2 * live OR age(relfrozenxid) > 2e8 THEN
        dead > 2 * live OR age(relfrozenxid) > 1e9 OR pg_total_relation_size(oid) < ${LARGE_TABLE_BYTES}
          OR NOT EXISTS (SELECT FROM calls WHERE status = 'active' AND active_at > now() - interval '1 minute')
      END AS vacuum
    FROM pg_class, pg_stat_get_dead_tuples(oid) AS dead, greatest(reltuples, pg_stat_get_live_tuples(oid)) AS live
    WHERE relkind IN ('r', 't')
  ) AS tables WHERE vacuum OR changed`;

/**
 * Does the work of PostgreSQL's background processes, which PGlite lacks. Without it the log and the dead rows
 * would grow for ever, a start after a crash would replay everything, and queries would be planned blind.
 */
export async function tidyDatabase(database: Queryable): Promise<void> {
  await database.query("SELECT pg_stat_force_next_flush()");
  const tables = await database.query<{ name: string; vacuum: boolean | null; changed: boolean }>({
    name: "untidy_tables",
    text: UNTIDY_TABLES,
  });
  for (const { name, vacuum, changed } of tables) {
    // The table that holds its long values has a turn of its own. For the runs it is far larger, and seldom due.
    if (vacuum) await database.query(`VACUUM (PROCESS_TOAST false) ${name}`);
    if (changed) await database.query(`ANALYZE ${name}`);
  }

  const due = await database.query(
    "SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1",
    [LOG_BYTES_PER_CHECKPOINT],
  );
  if (due.length > 0) await database.query("CHECKPOINT");
}
