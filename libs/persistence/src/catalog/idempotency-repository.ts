import type { Database } from "../database.ts";

export interface IdempotencyClaim {
  id: string;
  workspaceId: string;
  requestDigest: string;
  contactKey: string | null;
}

export interface IdempotencyRow {
  requestDigest: string;
  sealedAnswer: string | null;
  answered: boolean;
  /** Whether it is claimed by another server, and that one is alive. */
  runningElsewhere: boolean;
}

const EXPIRED = "k.created_at < now() - interval '24 hours'";
const PURGE_CHUNK = 1000;

const CLAIM = {
  name: "claim_idempotency_key",
  text: `INSERT INTO idempotency_keys AS k (id, workspace_id, request_digest, contact_key, server_id)
         VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (id) DO UPDATE
         SET request_digest = $3, contact_key = $4, server_id = $5, sealed_answer = NULL, created_at = now()
         WHERE ${EXPIRED}
         RETURNING id`,
};

const ANSWER = {
  name: "answer_idempotency_key",
  text: `UPDATE idempotency_keys SET server_id = NULL, sealed_answer = $2, contact_key = coalesce($3, contact_key)
         WHERE id = $1 AND server_id = $4`,
};

export class IdempotencyRepository {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Returns whether this request is the first with its key. */
  async claim({ id, workspaceId, requestDigest, contactKey }: IdempotencyClaim): Promise<boolean> {
    const values = [id, workspaceId, requestDigest, contactKey, this.#database.serverId];
    return (await this.#database.query(CLAIM, values)).length > 0;
  }

  /** Stores nothing once the claim is gone: an erasure that also clears `server_id` keeps a late answer out. */
  async answer(id: string, sealedAnswer: string, contactKey: string | null): Promise<void> {
    await this.#database.query(ANSWER, [id, sealedAnswer, contactKey, this.#database.serverId]);
  }

  async find(id: string): Promise<IdempotencyRow | undefined> {
    const [row] = await this.#database.query<IdempotencyRow>(
      `SELECT request_digest AS "requestDigest", sealed_answer AS "sealedAnswer", server_id IS NULL AS answered,
              EXISTS (
                SELECT 1 FROM servers s WHERE s.id = k.server_id AND s.id <> $2 AND s.leased_until > now()
              ) AS "runningElsewhere"
       FROM idempotency_keys k WHERE id = $1`,
      [id, this.#database.serverId],
    );
    return row;
  }

  /** Works in chunks, so that live calls get their turn on the embedded database's one connection. */
  async purgeExpired(): Promise<void> {
    let purged: unknown[];
    do {
      purged = await this.#database.query(
        `DELETE FROM idempotency_keys k
         WHERE ${EXPIRED} AND id IN (SELECT id FROM idempotency_keys k WHERE ${EXPIRED} LIMIT ${PURGE_CHUNK})
         RETURNING 1`,
      );
    } while (purged.length === PURGE_CHUNK);
  }
}
