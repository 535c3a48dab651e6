import { randomBytes } from "node:crypto";
import type { Catalog } from "@patchbay/catalog";
import type { Webhook, WebhookInput } from "@patchbay/definitions";
import { createId, insertWebhook, type Database } from "@patchbay/persistence";

export async function createWebhook(
  { database, catalog }: { database: Database; catalog: Catalog },
  workspaceId: string,
  input: WebhookInput,
): Promise<Webhook & { secret: string }> {
  const id = createId("webhook");
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  return {
    ...(await insertWebhook(
      database,
      { workspaceId, id },
      { ...input, sealedSecret: catalog.vault.seal(secret, id) },
    )),
    secret,
  };
}
