import type { Turn } from "@patchbay/definitions";
import type { Database } from "../database.ts";
import { Prisma } from "../generated/client.ts";
import type { Queryable } from "../queryable.ts";
import type { StoredCallStatus } from "./call-record.ts";
import { isServerAlive } from "../sql/fragments.ts";

export interface TurnClaim {
  id: string;
  callId: string;
  messageId: string;
  digest: string;
}

export interface TurnClaimOutcome {
  claimed: boolean;
  status: StoredCallStatus;
  revision: number;
  secretsRevision: number;
}

/** Fails to claim while another turn of the call is running, and for a `messageId` that was seen before. */
export async function claimTurn(
  database: Database,
  { id, callId, messageId, digest }: TurnClaim,
): Promise<TurnClaimOutcome> {
  const [outcome] = await database.query<TurnClaimOutcome>(
    {
      name: "claim_turn",
      text: `
        WITH call AS (SELECT status, revision, workspace_id FROM calls WHERE id = $2), claimed AS (
          INSERT INTO turns (id, call_id, running_in, message_id, digest, server_id)
          SELECT $1, $2, $2, $3, $4, $5 FROM call WHERE status IN ('pending', 'active')
          ON CONFLICT DO NOTHING RETURNING id
        )
        SELECT EXISTS (SELECT 1 FROM claimed) AS claimed, status, revision,
          (SELECT secrets_revision FROM workspaces WHERE id = call.workspace_id) AS "secretsRevision"
        FROM call`,
    },
    [id, callId, messageId, digest, database.serverId],
  );
  return outcome as TurnClaimOutcome;
}

export async function findTurn(
  { prisma }: Queryable,
  callId: string,
  messageId: string,
): Promise<{ digest: string; result: Turn | null } | undefined> {
  const turn = await prisma.turn.findFirst({ where: { callId, messageId } });
  return turn ? { digest: turn.digest, result: turn.result as Turn | null } : undefined;
}

/**
 * Ends a call's running turn with `result` if it is far too old, or its server is dead or is this one: the
 * caller must know that this server is not running it. Returns whether there was one.
 */
export async function abandonTurn(database: Database, callId: string, result: Turn): Promise<boolean> {
  const rows = await database.query(
    `UPDATE turns SET running_in = NULL, result = $2
     WHERE running_in = $1 AND (server_id = $3 OR created_at < now() - interval '30 minutes' OR NOT ${isServerAlive("turns.server_id")}) RETURNING id`,
    [callId, JSON.stringify(result), database.serverId],
  );
  return rows.length > 0;
}

/** A call's finished turns, oldest first. */
export async function listTurns({ prisma }: Queryable, callId: string): Promise<Turn[]> {
  const turns = await prisma.turn.findMany({ where: { callId }, orderBy: { id: "asc" } });
  return turns.flatMap(({ result }) => (result as Turn | null) ?? []);
}

/** For a turn that is known not to have begun. */
export async function unclaimTurn({ prisma }: Queryable, id: string): Promise<void> {
  await prisma.turn.deleteMany({ where: { id, result: { equals: Prisma.DbNull } } });
}
