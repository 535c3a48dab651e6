import { toPage, type Page, type PageInput, type Webhook, type WebhookInput } from "@patchbay/definitions";
import type { Webhook as WebhookRow } from "../generated/client.ts";
import type { Queryable } from "../queryable.ts";
import { newestFirst } from "../sql/newest-first.ts";

export type WebhookReference = Pick<WebhookRow, "workspaceId" | "id">;

export async function insertWebhook(
  { prisma }: Queryable,
  data: Omit<WebhookRow, "createdAt">,
): Promise<Webhook> {
  return present(await prisma.webhook.create({ data }));
}

export async function findWebhook({ prisma }: Queryable, where: WebhookReference): Promise<Webhook | null> {
  const row = await prisma.webhook.findUnique({ where });
  return row && present(row);
}

export async function listWebhooks(
  { prisma }: Queryable,
  workspaceId: string,
  page: PageInput,
): Promise<Page<Webhook>> {
  const rows = await prisma.webhook.findMany(newestFirst(workspaceId, page));
  return toPage(rows.map(present), page.limit, ({ id }) => id);
}

export async function updateWebhook(
  { prisma }: Queryable,
  where: WebhookReference,
  data: Partial<WebhookInput>,
): Promise<void> {
  await prisma.webhook.updateMany({ where, data });
}

/** Returns whether there was one. */
export async function deleteWebhook({ prisma }: Queryable, where: WebhookReference): Promise<boolean> {
  return (await prisma.webhook.deleteMany({ where })).count > 0;
}

function present({ id, url, events, enabled, createdAt }: WebhookRow): Webhook {
  return { id, url, events: events as Webhook["events"], enabled, created_at: createdAt.toISOString() };
}
