import { toPage, type Page, type PageInput, type Webhook, type WebhookInput } from "@patchbay/definitions";
import { isoTime, pageClause } from "../sql/fragments.ts";
import type { Queryable } from "../queryable.ts";

export interface WebhookReference {
  workspaceId: string;
  id: string;
}

const COLUMNS = `id, url, events, enabled, ${isoTime("created_at")}`;

export async function insertWebhook(
  database: Queryable,
  { workspaceId, id }: WebhookReference,
  webhook: WebhookInput & { sealedSecret: string },
): Promise<Webhook> {
  const [stored] = await database.query<Webhook>(
    `INSERT INTO webhooks (id, workspace_id, url, events, enabled, sealed_secret) VALUES ($1, $2, $3, $4, $5, $6) RETURNING ${COLUMNS}`,
    [id, workspaceId, webhook.url, webhook.events, webhook.enabled, webhook.sealedSecret],
  );
  return stored as Webhook;
}

export async function findWebhook(
  database: Queryable,
  { workspaceId, id }: WebhookReference,
): Promise<Webhook | undefined> {
  return (
    await database.query<Webhook>(`SELECT ${COLUMNS} FROM webhooks WHERE workspace_id = $1 AND id = $2`, [
      workspaceId,
      id,
    ])
  )[0];
}

export async function listWebhooks(
  database: Queryable,
  workspaceId: string,
  page: PageInput,
): Promise<Page<Webhook>> {
  const [clause, values] = pageClause({ "workspace_id = ?": workspaceId }, page);
  return toPage(
    await database.query<Webhook>(`SELECT ${COLUMNS} FROM webhooks ${clause}`, values),
    page.limit,
    ({ id }) => id,
  );
}

export async function updateWebhook(
  database: Queryable,
  { workspaceId, id }: WebhookReference,
  patch: Partial<WebhookInput>,
): Promise<Webhook | undefined> {
  const [stored] = await database.query<Webhook>(
    `UPDATE webhooks SET url = coalesce($3, url), events = coalesce($4, events), enabled = coalesce($5, enabled)
     WHERE workspace_id = $1 AND id = $2 RETURNING ${COLUMNS}`,
    [workspaceId, id, patch.url, patch.events, patch.enabled],
  );
  return stored;
}

export async function deleteWebhook(
  database: Queryable,
  { workspaceId, id }: WebhookReference,
): Promise<boolean> {
  return (
    (
      await database.query("DELETE FROM webhooks WHERE workspace_id = $1 AND id = $2 RETURNING id", [
        workspaceId,
        id,
      ])
    ).length > 0
  );
}
