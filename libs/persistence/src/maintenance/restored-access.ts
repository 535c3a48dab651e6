import { hash } from "node:crypto";
import type { Queryable } from "../queryable.ts";

/** A way in, described for the operator. */
export interface Access {
  kind: "key" | "password" | "invitation";
  id: string;
  description: string;
}

export function listAccess(transaction: Queryable): Promise<Access[]> {
  return transaction.query(
    `SELECT 'key' AS kind, key.id, format('%s (%s in %s, ends in %s)', key.name, role, workspace.name, hint) AS description
       FROM api_keys AS key JOIN workspaces AS workspace ON workspace.id = workspace_id WHERE revoked_at IS NULL
     UNION ALL SELECT 'password', accounts.id, email
       FROM accounts JOIN users ON users.id = user_id WHERE password IS NOT NULL
     UNION ALL SELECT 'invitation', invitation.id, format('%s (%s in %s)', email, role, workspace.name)
       FROM invitations AS invitation JOIN workspaces AS workspace ON workspace.id = workspace_id
       WHERE status = 'pending' AND expires_at > now()
     ORDER BY kind, description`,
  );
}

/**
 * Closes every way in that may have been closed after the backup was made, and returns them. The operator keeps two,
 * to give the others back by: `trustedKey`, and the password of the owner, who is the first user.
 */
export async function withdrawAccess(
  transaction: Queryable,
  trustedKey: string | undefined,
): Promise<Access[]> {
  const before = await listAccess(transaction);
  await transaction.query(
    "UPDATE api_keys SET revoked_at = now() WHERE revoked_at IS NULL AND hash IS DISTINCT FROM $1",
    [trustedKey && hash("sha256", trustedKey)],
  );
  await transaction.query("UPDATE accounts SET password = NULL WHERE user_id <> (SELECT min(id) FROM users)");
  // Voids recovery links, which may have been used since.
  await transaction.query("UPDATE accounts SET updated_at = now()");
  await transaction.query("DELETE FROM sessions");
  await transaction.query("UPDATE invitations SET status = 'canceled' WHERE status = 'pending'");
  const kept = new Set((await listAccess(transaction)).map(({ id }) => id));
  return before.filter(({ id }) => !kept.has(id));
}
