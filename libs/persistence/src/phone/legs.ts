import { isServerAlive } from "../sql/fragments.ts";
import type { Database } from "../database.ts";
import type { Queryable } from "../queryable.ts";

export interface PhoneLeg {
  callId: string;
  workspaceId: string;
  numberId: string;
  carrierSid?: string | null;
  batchId?: string | null | undefined;
}

/** Makes this server the one that answers for a call at the carrier. What is known of it stays. */
export async function holdLeg(database: Database, leg: PhoneLeg): Promise<void> {
  await database.query(
    `INSERT INTO phone_legs (call_id, workspace_id, number_id, carrier_sid, batch_id, server_id) VALUES ($1, $2, $3, $4, $5, $6)
     ON CONFLICT (call_id) DO UPDATE SET carrier_sid = coalesce($4, phone_legs.carrier_sid), server_id = $6`,
    [leg.callId, leg.workspaceId, leg.numberId, leg.carrierSid, leg.batchId, database.serverId],
  );
}

export async function noteCarrierSid(
  { prisma }: Queryable,
  callId: string,
  carrierSid: string,
): Promise<void> {
  await prisma.phoneLeg.updateMany({ where: { callId }, data: { carrierSid } });
}

/** Returns the call's batch, if it has one. */
export async function releaseLeg(database: Queryable, callId: string): Promise<string | undefined> {
  const [leg] = await database.query<{ batch_id: string | null }>(
    "DELETE FROM phone_legs WHERE call_id = $1 RETURNING batch_id",
    [callId],
  );
  return leg?.batch_id ?? undefined;
}

/** Legs whose server is dead, or which have been neither connected nor released for `seconds`. */
export function findStrayLegs(
  database: Queryable,
  seconds: number,
): Promise<(PhoneLeg & { callStatus: string; isOverdue: boolean })[]> {
  return database.query(
    `SELECT call_id AS "callId", leg.workspace_id AS "workspaceId", number_id AS "numberId", carrier_sid AS "carrierSid",
       batch_id AS "batchId", calls.status AS "callStatus", overdue AS "isOverdue"
     FROM phone_legs AS leg JOIN calls ON calls.id = call_id,
       LATERAL (SELECT leg.created_at < now() - make_interval(secs => $1) AS overdue) AS age
     WHERE NOT ${isServerAlive("leg.server_id")} OR (overdue AND calls.status <> 'active') LIMIT 500`,
    [seconds],
  );
}
