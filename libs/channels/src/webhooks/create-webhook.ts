import { randomBytes } from "node:crypto";
import type { CallsContext } from "@patchbay/calls";
import type { Webhook, WebhookInput } from "@patchbay/definitions";
import { createId, insertWebhook } from "@patchbay/persistence";

export async function createWebhook(
  { database, catalog }: CallsContext,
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
