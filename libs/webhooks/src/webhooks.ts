import { randomBytes } from "node:crypto";
import { notFound, type Vault } from "@patchbay/catalog";
import type { Delivery, DeliveryFilter, Page, PageInput, Webhook, WebhookInput } from "@patchbay/definitions";
import * as store from "@patchbay/persistence";

/** A workspace's webhooks, and the log of what each was sent. */
export class Webhooks {
  readonly #database: store.Queryable;
  readonly #vault: Vault;

  constructor(database: store.Queryable, vault: Vault) {
    this.#database = database;
    this.#vault = vault;
  }

  /** The signing secret is returned this once. */
  async create(
    workspaceId: string,
    input: WebhookInput,
    commit: store.Commit,
  ): Promise<Webhook & { secret: string }> {
    const id = store.createId("webhook");
    const secret = `whsec_${randomBytes(32).toString("base64")}`;
    const row = { ...input, workspaceId, id, sealedSecret: this.#vault.seal(secret, id) };
    return { ...(await commit((transaction) => store.insertWebhook(transaction, row))), secret };
  }

  list(workspaceId: string, page: PageInput): Promise<Page<Webhook>> {
    return store.listWebhooks(this.#database, workspaceId, page);
  }

  get(workspaceId: string, id: string): Promise<Webhook> {
    return requireWebhook(this.#database, { workspaceId, id });
  }

  update(
    workspaceId: string,
    { id, ...patch }: { id: string } & Partial<WebhookInput>,
    commit: store.Commit,
  ): Promise<Webhook> {
    return commit(async (transaction) => {
      await store.updateWebhook(transaction, { workspaceId, id }, patch);
      return requireWebhook(transaction, { workspaceId, id });
    });
  }

  delete(workspaceId: string, id: string, commit: store.Commit): Promise<void> {
    return commit(async (transaction) => {
      if (!(await store.deleteWebhook(transaction, { workspaceId, id }))) throw notFound("webhook", id);
    });
  }

  async listDeliveries(workspaceId: string, input: { id: string } & DeliveryFilter): Promise<Page<Delivery>> {
    const { id } = await this.get(workspaceId, input.id);
    return store.listDeliveries(this.#database, id, input);
  }

  async redeliver(
    workspaceId: string,
    input: { id: string; delivery_id: string },
    commit: store.Commit,
  ): Promise<Delivery> {
    const { id } = await this.get(workspaceId, input.id);
    return commit(async (transaction) => {
      const delivery = await store.requeueDelivery(transaction, id, input.delivery_id);
      if (!delivery) throw notFound("delivery", input.delivery_id);
      return delivery;
    });
  }
}

async function requireWebhook(
  database: store.Queryable,
  reference: store.WebhookReference,
): Promise<Webhook> {
  const webhook = await store.findWebhook(database, reference);
  if (!webhook) throw notFound("webhook", reference.id);
  return webhook;
}
