import type { Database } from "../database.ts";
import type { Queryable } from "../queryable.ts";

/** Its jobs end the calls that nobody else will. */
export const IDLE_CALLS_QUEUE = "end-idle-calls";

/** How many of each were under way in the backup. */
export interface HeldWork {
  calls: number;
  batches: number;
}

/** Stops what was under way, since it may have gone on after the backup was made and would then act twice. */
export async function holdWork({ jobs }: Database, transaction: Queryable): Promise<HeldWork> {
  // Such a call takes no more runs. The first server finishes its end, which writes its contact record.
  const calls = await transaction.query(
    `UPDATE calls SET status = 'ending', close_reason = 'restored', active_at = least(active_at, now() - interval '1 hour')
     WHERE status <> 'ended' RETURNING id`,
  );
  if (calls.length > 0) await jobs.send(IDLE_CALLS_QUEUE, {}, { transaction });
  const batches = await transaction.query(
    "UPDATE batches SET status = 'paused', error = $1 WHERE status IN ('running', 'paused') RETURNING id",
    ["Restored from a backup. Anyone who was called since it was made is still listed as waiting."],
  );
  return { calls: calls.length, batches: batches.length };
}

/** Whether a restore found the call open. Its hooks may then have run without a trace here. */
export async function wasOpenInBackup(database: Queryable, callId: string): Promise<boolean> {
  const rows = await database.query(
    { name: "was_open_in_backup", text: "SELECT 1 FROM calls WHERE id = $1 AND close_reason = 'restored'" },
    [callId],
  );
  return rows.length > 0;
}
