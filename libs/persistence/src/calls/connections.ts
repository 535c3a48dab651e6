import type { Queryable } from "../queryable.ts";

/** Makes this socket the one that a web call's page is on. */
export async function claimConnection(
  { prisma }: Queryable,
  id: string,
  connectionId: string,
): Promise<void> {
  await prisma.call.updateMany({ where: { id }, data: { connectionId } });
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
export async function noteConnected({ prisma }: Queryable, id: string): Promise<void> {
  await prisma.call.updateMany({ where: { id, neverConnected: true }, data: { neverConnected: false } });
}
