import type { Delivery, DeliveryAttempt } from "@patchbay/definitions";
import type { Queryable } from "../queryable.ts";

export interface DueDelivery {
  webhookId: string;
  id: string;
  workspaceId: string;
  url: string;
  sealedSecret: string;
  /** The event's JSON text. */
  body: string;
  failures: number;
  attempts: DeliveryAttempt[];
}

/** Takes due deliveries for `leaseSeconds`. No webhook gets more than `perWebhook`, less what it has `underWay`. */
export function takeDueDeliveries(
  database: Queryable,
  {
    count,
    perWebhook,
    underWay,
    leaseSeconds,
  }: { count: number; perWebhook: number; underWay: Record<string, number>; leaseSeconds: number },
): Promise<DueDelivery[]> {
  return database.query(
    {
      name: "take_due_deliveries",
      text: `
        WITH due AS MATERIALIZED (
          SELECT webhooks.id AS webhook_id, workspace_id, url, sealed_secret, next.id, next.place FROM webhooks, LATERAL (
            SELECT id, ctid AS place FROM webhook_deliveries WHERE webhook_id = webhooks.id AND due_at <= now()
            ORDER BY due_at LIMIT $2 - coalesce(($3::json ->> webhooks.id)::int, 0) FOR UPDATE SKIP LOCKED
          ) AS next WHERE enabled LIMIT $1
        )
        UPDATE webhook_deliveries AS delivery SET due_at = now() + make_interval(secs => $4) FROM due
        WHERE delivery.ctid = ANY(ARRAY(SELECT place FROM due)) AND delivery.ctid = due.place
        RETURNING due.webhook_id AS "webhookId", due.id, workspace_id AS "workspaceId", url, sealed_secret AS "sealedSecret",
          event::text AS body, failures, attempts`,
    },
    [count, perWebhook, JSON.stringify(underWay), leaseSeconds],
  );
}

export async function recordAttempts(
  database: Queryable,
  { webhookId, id }: Pick<DueDelivery, "webhookId" | "id">,
  outcome: Pick<Delivery, "status" | "attempts"> & { retrySeconds: number | undefined },
): Promise<void> {
  await database.query(
    {
      name: "record_attempts",
      text: `
        UPDATE webhook_deliveries
        SET status = $3, attempts = $4, failures = failures + ($3 <> 'delivered')::int, due_at = now() + make_interval(secs => $5)
        WHERE webhook_id = $1 AND id = $2`,
    },
    [webhookId, id, outcome.status, JSON.stringify(outcome.attempts), outcome.retrySeconds],
  );
}
