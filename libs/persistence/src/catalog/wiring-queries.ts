import type { Batch } from "@patchbay/definitions";
import type { Queryable } from "../queryable.ts";

export function listAnsweredNumbers(
  database: Queryable,
  workspaceId: string,
): Promise<{ number: string; agentId: string }[]> {
  return database.query(
    `SELECT number, agent_id AS "agentId" FROM phone_numbers WHERE workspace_id = $1 AND agent_id IS NOT NULL ORDER BY number`,
    [workspaceId],
  );
}

/** Those that may still place a call. */
export function listOpenBatches(
  database: Queryable,
  workspaceId: string,
): Promise<{ id: string; settings: Pick<Batch, "name" | "agent_id" | "vars"> }[]> {
  return database.query(
    "SELECT id, settings FROM batches WHERE workspace_id = $1 AND status IN ('importing', 'running', 'paused') ORDER BY id",
    [workspaceId],
  );
}

export async function listSecretNames(database: Queryable, workspaceId: string): Promise<string[]> {
  const rows = await database.query<{ name: string }>("SELECT name FROM secrets WHERE workspace_id = $1", [
    workspaceId,
  ]);
  return rows.map(({ name }) => name);
}
