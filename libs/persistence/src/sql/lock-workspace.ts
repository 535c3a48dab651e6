import type { Queryable } from "../queryable.ts";

/** Has changes that must each see the other's result take turns in a workspace, until the transaction ends. */
export async function lockWorkspace(transaction: Queryable, workspaceId: string): Promise<void> {
  await transaction.query("SELECT 1 FROM workspaces WHERE id = $1 FOR NO KEY UPDATE", [workspaceId]);
}
