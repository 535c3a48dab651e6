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
  /** Its `due_at` while it is this try's. */
  leasedUntil: Date;
}

const LOGGED_ATTEMPTS = 20;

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
          event::text AS body, failures, delivery.due_at AS "leasedUntil"`,
    },
    [count, perWebhook, JSON.stringify(underWay), leaseSeconds],
  );
}

/** Every try is logged. It decides what comes next only if the event was not queued again, or taken over, meanwhile. */
export async function recordAttempt(
  database: Queryable,
  { webhookId, id, leasedUntil }: DueDelivery,
  outcome: { attempt: DeliveryAttempt; status: Delivery["status"]; retrySeconds: number | undefined },
): Promise<void> {
  await database.query(
    {
      name: "record_attempt",
      text: `
        UPDATE webhook_deliveries SET
          attempts = (
            SELECT json_agg(attempt ORDER BY place) FROM (
              SELECT * FROM json_array_elements(attempts) WITH ORDINALITY AS earlier(attempt, place)
              UNION ALL SELECT $4::json, NULL ORDER BY place DESC LIMIT ${LOGGED_ATTEMPTS}
            ) AS latest
          ),
          status = CASE WHEN due_at = $3 THEN $5 ELSE status END,
          failures = CASE WHEN due_at = $3 AND $5 <> 'delivered' THEN failures + 1 ELSE failures END,
          due_at = CASE WHEN due_at = $3 THEN now() + make_interval(secs => $6) ELSE due_at END
        WHERE webhook_id = $1 AND id = $2`,
    },
    [webhookId, id, leasedUntil, JSON.stringify(outcome.attempt), outcome.status, outcome.retrySeconds],
  );
}
