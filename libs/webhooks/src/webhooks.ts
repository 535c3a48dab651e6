import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Vault } from "@patchbay/catalog";
import {
  notFound,
  toPage,
  type Delivery,
  type DeliveryFilter,
  type Page,
  type PageInput,
  type Webhook,
  type WebhookInput,
} from "@patchbay/definitions";
import {
  createId,
  listNewestFirst,
  sharedNow,
  type Commit,
  type Queryable,
  type rows,
} from "@patchbay/persistence";

/** A workspace's webhooks, and the log of what each was sent. */
export class Webhooks {
  readonly #database: Queryable;
  readonly #vault: Vault;

  constructor(database: Queryable, vault: Vault) {
    this.#database = database;
    this.#vault = vault;
  }

  /** The signing secret is returned this once. */
  async create(
    workspaceId: string,
    input: WebhookInput,
    commit: Commit,
  ): Promise<Webhook & { secret: string }> {
    const id = createId("webhook");
    const secret = `whsec_${randomBytes(32).toString("base64")}`;
    const data = { ...input, workspaceId, id, sealedSecret: this.#vault.seal(secret, id) };
    const webhook = await commit(async ({ prisma }) => toWebhook(await prisma.webhook.create({ data })));
    return { ...webhook, secret };
  }

  list(workspaceId: string, page: PageInput): Promise<Page<Webhook>> {
    return listNewestFirst(this.#database.prisma.webhook, workspaceId, page, toWebhook);
  }

  get(workspaceId: string, id: string): Promise<Webhook> {
    return requireWebhook(this.#database, { workspaceId, id });
  }

  async update(
    workspaceId: string,
    { id, ...patch }: { id: string } & Partial<WebhookInput>,
    commit: Commit,
  ): Promise<Webhook> {
    const current = await this.get(workspaceId, id);
    if (isDeepStrictEqual({ ...current, ...patch }, current)) return current;
    return commit(async (transaction) => {
      await transaction.prisma.webhook.updateMany({ where: { workspaceId, id }, data: patch });
      return requireWebhook(transaction, { workspaceId, id });
    });
  }

  delete(workspaceId: string, id: string, commit: Commit): Promise<void> {
    return commit(async ({ prisma }) => {
      const { count } = await prisma.webhook.deleteMany({ where: { workspaceId, id } });
      if (count === 0) throw notFound("webhook", id);
    });
  }

  async listDeliveries(workspaceId: string, input: { id: string } & DeliveryFilter): Promise<Page<Delivery>> {
    const webhook = await this.get(workspaceId, input.id);
    const found = await this.#database.prisma.webhookDelivery.findMany({
      where: { webhookId: webhook.id, status: input.status, id: { lt: input.cursor } },
      orderBy: { id: "desc" },
      take: input.limit + 1,
    });
    return toPage(found.map(toDelivery), input.limit, ({ id }) => id);
  }

  async getDelivery(workspaceId: string, input: { id: string; delivery_id: string }): Promise<Delivery> {
    const webhook = await this.get(workspaceId, input.id);
    const row = await this.#database.prisma.webhookDelivery.findFirst({
      where: { webhookId: webhook.id, id: input.delivery_id },
    });
    if (!row) throw notFound("delivery", input.delivery_id);
    return toDelivery(row);
  }

  async redeliver(
    workspaceId: string,
    input: { id: string; delivery_id: string },
    commit: Commit,
  ): Promise<Delivery> {
    const webhook = await this.get(workspaceId, input.id);
    return commit(async ({ prisma }) => {
      const [row] = await prisma.webhookDelivery.updateManyAndReturn({
        where: { webhookId: webhook.id, id: input.delivery_id },
        data: { status: "pending", failures: 0, dueAt: new Date(sharedNow()) },
      });
      if (!row) throw notFound("delivery", input.delivery_id);
      return toDelivery(row);
    });
  }
}

async function requireWebhook(
  { prisma }: Queryable,
  where: { workspaceId: string; id: string },
): Promise<Webhook> {
  const row = await prisma.webhook.findUnique({ where });
  if (!row) throw notFound("webhook", where.id);
  return toWebhook(row);
}

function toWebhook({ id, url, events, enabled, createdAt }: rows.Webhook): Webhook {
  return { id, url, events: events as Webhook["events"], enabled, created_at: createdAt.toISOString() };
}

function toDelivery({ id, status, event, attempts, dueAt }: rows.WebhookDelivery): Delivery {
  // Tries are stored as they end, and may overlap.
  const oldestFirst = (attempts as Delivery["attempts"]).toSorted((a, b) => a.at.localeCompare(b.at));
  return { id, status, event, attempts: oldestFirst, due_at: dueAt?.toISOString() ?? null } as Delivery;
}
