import { unescape } from "node:querystring";
import type { Vault } from "@patchbay/catalog";
import type { DeliveryAttempt } from "@patchbay/definitions";
import { NetworkError, type NetworkGuard } from "@patchbay/network-guard";
import {
  pollQueue,
  recordAttempt,
  takeDueDeliveries,
  type Database,
  type DueDelivery,
} from "@patchbay/persistence";
import { Webhook } from "standardwebhooks";

export interface DeliveryContext {
  database: Database;
  vault: Vault;
  guardFor: (workspaceId: string) => NetworkGuard;
  onError: (error: unknown) => void;
}

const RETRY_SECONDS = [5, 30, 120, 600, 3600, 4 * 3600, 12 * 3600, 24 * 3600];
const TIMEOUT_SECONDS = 10;
/** So that a slow receiver holds up only its own events. */
const AT_ONCE = { perWebhook: 8, inAll: 200 };

/** Has this server send queued events: each at least once, in no fixed order. */
export function deliverWebhooks(context: DeliveryContext): { close(): Promise<void> } {
  const underWay: Record<string, number> = {};
  const poller = pollQueue({
    concurrency: AT_ONCE.inAll,
    onError: context.onError,
    fetch: (count) =>
      takeDueDeliveries(context.database, {
        count,
        underWay,
        perWebhook: AT_ONCE.perWebhook,
        leaseSeconds: TIMEOUT_SECONDS * 2,
      }),
    async handle(delivery) {
      const { webhookId } = delivery;
      underWay[webhookId] = (underWay[webhookId] ?? 0) + 1;
      try {
        await deliver(context, delivery);
      } finally {
        if (--underWay[webhookId] === 0) delete underWay[webhookId];
      }
    },
  });
  return { close: () => poller.stop() };
}

async function deliver(context: DeliveryContext, delivery: DueDelivery): Promise<void> {
  const at = new Date();
  const answer = await post(context, delivery, at);
  const attempt = { at: at.toISOString(), ...answer, duration_ms: Date.now() - at.getTime() };
  const retrySeconds = answer.error === null ? undefined : RETRY_SECONDS[delivery.failures];
  const status = answer.error === null ? "delivered" : retrySeconds === undefined ? "failed" : "pending";
  await recordAttempt(context.database, delivery, { attempt, status, retrySeconds });
}

async function post(
  { vault, guardFor }: DeliveryContext,
  { id, webhookId, workspaceId, url, sealedSecret, body }: DueDelivery,
  at: Date,
): Promise<Pick<DeliveryAttempt, "status" | "error">> {
  const { origin, pathname, search, username, password } = new URL(url);
  const credentials = Buffer.from(unescape(`${username}:${password}`)).toString("base64");
  const headers = Object.entries({
    "content-type": "application/json",
    ...(username + password && { authorization: `Basic ${credentials}` }),
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(at.getTime() / 1000)),
    "webhook-signature": new Webhook(vault.open(sealedSecret, webhookId)).sign(id, at, body),
  }).flat();
  try {
    const request = {
      origin,
      path: pathname + search,
      method: "POST",
      headers,
      body,
      timeoutMs: TIMEOUT_SECONDS * 1000,
      maxBytes: 64 * 1024,
    };
    return judge((await guardFor(workspaceId).send(request)).status);
  } catch (error) {
    if (!(error instanceof NetworkError)) throw error;
    // Only the status counts, so a body that is too long or broken is no failure.
    return error.status === undefined ? { status: null, error: error.message } : judge(error.status);
  }
}

function judge(status: number): Pick<DeliveryAttempt, "status" | "error"> {
  return { status, error: status < 300 ? null : `The receiver answered with status ${status}.` };
}
