import type { Queryable } from "../queryable.ts";
import type { StoredCallStatus } from "./call-record.ts";
import { IS_RUNNING } from "./runs.ts";

/** Stops a call from taking new work. The first reason stands. */
export async function beginEnding(database: Queryable, callId: string, reason: string): Promise<void> {
  await database.query(
    {
      name: "begin_ending",
      text: "UPDATE calls SET status = 'ending', close_reason = $2, active_at = now() WHERE id = $1 AND status IN ('pending', 'active')",
    },
    [callId, reason],
  );
}

export interface LockedCall {
  status: StoredCallStatus;
  revision: number;
  erased: boolean;
  neverConnected: boolean;
}

/** Holds off other writers until the transaction ends. What they wrote shows in the statements after this one. */
export async function lockCall(transaction: Queryable, callId: string): Promise<LockedCall> {
  const [call] = await transaction.query<LockedCall>(
    {
      name: "lock_call",
      text: `SELECT status, revision, contact_key IS NULL AS erased, never_connected AS "neverConnected" FROM calls WHERE id = $1 FOR NO KEY UPDATE`,
    },
    [callId],
  );
  return call ?? { status: "ended", revision: 0, erased: true, neverConnected: false };
}

/** Returns the close reason. */
export async function markEnded(transaction: Queryable, callId: string): Promise<string> {
  const [call] = await transaction.query<{ close_reason: string }>(
    {
      name: "mark_ended",
      text: "UPDATE calls SET status = 'ended', ended_at = now(), summary_at = CASE WHEN summary IS NOT NULL THEN now() END WHERE id = $1 RETURNING close_reason",
    },
    [callId],
  );
  return call?.close_reason ?? "";
}

export async function addEvictedKeys({ prisma }: Queryable, id: string, keys: string[]): Promise<void> {
  const call = await prisma.call.findFirst({ where: { id }, select: { evictedKeys: true } });
  const evictedKeys = [...((call?.evictedKeys ?? []) as string[]), ...keys];
  await prisma.call.updateMany({ where: { id }, data: { evictedKeys } });
}

/** The first summary stands. Later calls see it once this one has ended. */
export async function saveSummary(database: Queryable, callId: string, summary: string): Promise<void> {
  await database.query(
    {
      name: "save_summary",
      text: "UPDATE calls SET summary = $2, summary_at = ended_at WHERE id = $1 AND summary IS NULL AND contact_key IS NOT NULL",
    },
    [callId, summary.replaceAll("\0", "\uFFFD")],
  );
}

export interface IdleLimits {
  seconds: number;
  chatSeconds: number;
  /** For a call whose server died while it was ending. */
  endingSeconds: number;
}

export function findIdleCalls(
  database: Queryable,
  limits: IdleLimits,
  count: number,
): Promise<{ id: string; workspaceId: string }[]> {
  return database.query(
    `SELECT id, workspace_id AS "workspaceId" FROM calls
     WHERE status IN ('pending', 'active', 'ending')
       AND active_at < now() - make_interval(secs => CASE WHEN status = 'ending' THEN $3::int WHEN channel = 'chat' THEN $2::int ELSE $1::int END)
       AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.call_id = calls.id AND ${IS_RUNNING})
     ORDER BY active_at LIMIT $4`,
    [limits.seconds, limits.chatSeconds, limits.endingSeconds, count],
  );
}
