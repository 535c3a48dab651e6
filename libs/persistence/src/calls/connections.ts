import type { Queryable } from "../queryable.ts";

/** Makes this socket the one that a web call's page is on. */
export async function claimConnection(
  database: Queryable,
  callId: string,
  connectionId: string,
): Promise<void> {
  await database.query("UPDATE calls SET connection_id = $2 WHERE id = $1", [callId, connectionId]);
}

/** False once the page has joined again, on any server. */
export async function isNewestConnection(
  database: Queryable,
  callId: string,
  connectionId: string,
): Promise<boolean> {
  const rows = await database.query(
    { name: "is_newest_connection", text: "SELECT 1 FROM calls WHERE id = $1 AND connection_id = $2" },
    [callId, connectionId],
  );
  return rows.length > 0;
}

/** A page that writes userdata has reached its call, though it may never join it. */
export async function noteConnected(database: Queryable, callId: string): Promise<void> {
  await database.query("UPDATE calls SET never_connected = false WHERE id = $1 AND never_connected", [
    callId,
  ]);
}
