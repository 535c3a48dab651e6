import type { Queryable } from "../queryable.ts";

/** For a request that names a published agent and brings no key of ours. */
export async function findAgentWorkspace(database: Queryable, agentId: string): Promise<string | undefined> {
  const [agent] = await database.query<{ workspace_id: string }>(
    "SELECT workspace_id FROM agents WHERE id = $1 AND name IS NOT NULL AND published_version IS NOT NULL",
    [agentId],
  );
  return agent?.workspace_id;
}
