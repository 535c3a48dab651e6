import type { NewEvent } from "@patchbay/definitions";
import { createId } from "../create-id.ts";
import type { Queryable } from "../queryable.ts";
import { sharedNow } from "../shared-clock.ts";

export type EventRow = [
  workspaceId: string,
  id: string,
  type: string,
  event: string,
  contactKey: string | null,
];

/** A write that may be repeated passes an `id`, so that its event is queued once. */
export function toEventRow(workspaceId: string, { type, data }: NewEvent, id = createId("event")): EventRow {
  const event = JSON.stringify({ type, timestamp: new Date(sharedNow()).toISOString(), data });
  return [workspaceId, id, type, event, "contact_key" in data ? data.contact_key : null];
}

/**
 * Queues events for the webhooks that want them, as a part of the statement that causes them. `source` has
 * the columns of an `EventRow` first, and may have more for `condition` to use.
 */
export function queueEventsSql(source: string, condition = "true"): string {
  return `
    INSERT INTO webhook_deliveries (webhook_id, id, event, contact_key, due_at)
    SELECT webhook.id, new.id, new.event::json, new.contact_key, now()
    FROM ${source} AS new(workspace_id, id, type, event, contact_key),
      -- The lock skips a webhook that is being deleted, whose foreign key would fail the whole statement.
      LATERAL (SELECT id FROM webhooks WHERE workspace_id = new.workspace_id AND new.type = ANY(events) FOR KEY SHARE) AS webhook
    WHERE ${condition} ON CONFLICT DO NOTHING`;
}

export async function queueEvent(
  transaction: Queryable,
  workspaceId: string,
  event: NewEvent,
  id?: string,
): Promise<void> {
  const text = queueEventsSql("(VALUES ($1::text, $2::text, $3::text, $4::text, $5::text))");
  await transaction.query({ name: "queue_event", text }, toEventRow(workspaceId, event, id));
}
