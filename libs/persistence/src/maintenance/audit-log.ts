import { toPage, type AuditEntry, type Page, type PageInput } from "@patchbay/definitions";
import { isoTime, pageClause } from "../sql/fragments.ts";
import type { Queryable } from "../queryable.ts";

export interface NewAuditEntry extends Pick<AuditEntry, "id" | "action" | "target"> {
  workspaceId: string;
  /** Of an API key or a user. Null for the operator, on the server's own machine. */
  actorId: string | null;
}

/** Keeps the actor's name as it is now, since a member can leave. Safe to repeat. */
export async function recordAudit(
  database: Queryable,
  { id, workspaceId, action, target, actorId }: NewAuditEntry,
): Promise<void> {
  await database.query(
    `INSERT INTO audit_entries (id, workspace_id, action, target, actor) VALUES ($1, $2, $3, $4, coalesce(
       (SELECT json_build_object('type', 'key', 'id', id, 'name', name) FROM api_keys WHERE id = $5),
       (SELECT json_build_object('type', 'member', 'id', id, 'name', email) FROM users WHERE id = $5),
       json_build_object('type', 'operator', 'id', null, 'name', null))) ON CONFLICT DO NOTHING`,
    [id, workspaceId, action, JSON.stringify(target), actorId],
  );
}

export async function listAudit(
  database: Queryable,
  workspaceId: string,
  page: PageInput,
): Promise<Page<AuditEntry>> {
  const [clause, values] = pageClause({ "workspace_id = ?": workspaceId }, page);
  return toPage(
    await database.query<AuditEntry>(
      `SELECT id, action, target, actor, ${isoTime("created_at")} FROM audit_entries ${clause}`,
      values,
    ),
    page.limit,
    ({ id }) => id,
  );
}
