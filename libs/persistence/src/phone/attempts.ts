import type { NewRecipient, Outcome } from "@patchbay/definitions";
import { columns, isServerAlive } from "../sql/fragments.ts";
import { createId } from "../create-id.ts";
import type { Queryable } from "../queryable.ts";

export interface Attempt {
  batchId: string;
  position: number;
  callId: string;
  /** Null once the contact is erased. */
  recipient: NewRecipient | null;
}

/** Holds off other servers until the transaction ends. */
export async function lockBatch(transaction: Queryable, id: string): Promise<void> {
  await transaction.query("SELECT 1 FROM batches WHERE id = $1 FOR NO KEY UPDATE", [id]);
}

/** Recipients whose call has ended, and who have no outcome yet. */
export function listEndedAttempts(
  transaction: Queryable,
  batchId: string,
): Promise<{ position: number; attempts: number; closeReason: string; neverConnected: boolean }[]> {
  return transaction.query(
    `SELECT position, attempts, close_reason AS "closeReason", never_connected AS "neverConnected"
     FROM batch_recipients AS recipient, LATERAL (SELECT status, close_reason, never_connected FROM calls WHERE id = call_id LIMIT 1) AS call
     WHERE batch_id = $1 AND recipient.status = 'calling' AND call.status = 'ended'`,
    [batchId],
  );
}

/** Gives recipients their final outcome, or has them wait for another try. */
export async function settleRecipients(
  transaction: Queryable,
  batchId: string,
  {
    settled,
    retrySeconds,
  }: { settled: { position: number; status: Outcome | "waiting" }[]; retrySeconds: number },
): Promise<void> {
  if (settled.length === 0) return;
  await transaction.query(
    `WITH recipients AS (
       UPDATE batch_recipients SET status = settled.status, due_at = now() + make_interval(secs => $2) - interval '1 millisecond'
       FROM unnest($3::int[], $4::text[]) AS settled(position, status)
       WHERE batch_id = $1 AND batch_recipients.position = ANY($3) AND batch_recipients.position = settled.position
     )
     UPDATE batches SET outcomes = (
       SELECT coalesce(json_object_agg(outcome, total), '{}') FROM (
         SELECT outcome, sum(count) AS total FROM (
           SELECT key, value::int FROM json_each_text(outcomes) UNION ALL SELECT unnest($4::text[]), 1
         ) AS counts(outcome, count) WHERE outcome <> 'waiting' GROUP BY outcome
       ) AS totals
     ) WHERE id = $1`,
    [
      batchId,
      retrySeconds,
      ...columns(
        settled.map(({ position, status }) => [position, status]),
        2,
      ),
    ],
  );
}

/** Takes a person out of the batches that have yet to call them. */
export async function cancelWaitingRecipients(
  database: Queryable,
  { workspaceId, contactKey }: { workspaceId: string; contactKey: string },
): Promise<void> {
  const where = { contactKey, status: "waiting" };
  const rows = await database.prisma.batchRecipient.findMany({
    where: { ...where, batch: { workspaceId } },
    select: { batchId: true },
  });
  for (const batchId of new Set(rows.map((row) => row.batchId))) {
    await database.transaction(async (transaction) => {
      await lockBatch(transaction, batchId);
      const waiting = await transaction.prisma.batchRecipient.findMany({
        where: { ...where, batchId },
        select: { position: true },
      });
      const settled = waiting.map(({ position }) => ({ position, status: "cancelled" as const }));
      await settleRecipients(transaction, batchId, { settled, retrySeconds: 0 });
    });
  }
}

/** Frees what a dead or stuck server reserved and never dialled. */
export async function releaseStaleReservations(transaction: Queryable, batchId: string): Promise<void> {
  await transaction.query(
    `UPDATE batch_recipients SET status = 'waiting', due_at = 'epoch', call_id = NULL
     WHERE batch_id = $1 AND status = 'reserved' AND (due_at < now() - interval '5 minutes' OR NOT ${isServerAlive("server_id")})`,
    [batchId],
  );
}

export async function reserveAttempts(
  transaction: Queryable,
  batchId: string,
  { count, serverId }: { count: number; serverId: string },
): Promise<Attempt[]> {
  const rows = await transaction.query<{
    position: number;
    call_id: string;
    contact_key: string | null;
    person: Omit<NewRecipient, "contact_key"> | null;
  }>(
    `WITH due AS (
       SELECT position, (row_number() OVER ())::int AS number FROM (
         SELECT position FROM batch_recipients WHERE batch_id = $1 AND status = 'waiting' AND due_at <= now() ORDER BY due_at, position LIMIT $2
       ) AS first
     )
     UPDATE batch_recipients SET status = 'reserved', due_at = now(), server_id = $3, call_id = ($4::text[])[number] FROM due
     WHERE batch_id = $1 AND batch_recipients.position = ANY(ARRAY(SELECT position FROM due)) AND batch_recipients.position = due.position
     RETURNING due.position, call_id, contact_key, person`,
    [batchId, count, serverId, Array.from({ length: count }, () => createId("call"))],
  );
  return rows.map(({ position, call_id, contact_key, person }) => ({
    batchId,
    position,
    callId: call_id,
    recipient: person && contact_key !== null ? { ...person, contact_key } : null,
  }));
}

/** The one step that allows a dial. It fails if the reservation was lost, or the batch has stopped running. */
export async function beginAttempt(
  database: Queryable,
  { batchId, position, callId }: Attempt,
): Promise<boolean> {
  const rows = await database.query(
    `UPDATE batch_recipients SET status = 'calling', attempts = attempts + 1
     WHERE batch_id = $1 AND position = $2 AND call_id = $3 AND status = 'reserved' AND contact_key IS NOT NULL
       AND (SELECT status FROM batches WHERE id = $1) = 'running'
     RETURNING position`,
    [batchId, position, callId],
  );
  return rows.length > 0;
}

/** For an attempt that is known not to have been placed. It does not count. */
export async function undoAttempt(
  database: Queryable,
  { batchId, position, callId }: Attempt,
): Promise<void> {
  await database.query(
    `UPDATE batch_recipients SET attempts = attempts - (status = 'calling')::int, status = 'waiting', due_at = 'epoch', call_id = NULL
     WHERE batch_id = $1 AND position = $2 AND call_id = $3 AND status IN ('reserved', 'calling')`,
    [batchId, position, callId],
  );
}
