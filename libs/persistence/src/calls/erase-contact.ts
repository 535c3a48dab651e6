import type { Database } from "../database.ts";
import { cancelWaitingRecipients } from "../phone/attempts.ts";
import type { ContactReference } from "./read-calls.ts";

// Small, because the embedded database serves nothing else during a transaction.
const CALLS_PER_TRANSACTION = 50;

const EMPTY_CALLS = `
  WITH fields AS (DELETE FROM call_fields WHERE call_id = ANY($1)),
    items AS (DELETE FROM call_items WHERE call_id = ANY($1)),
    turns AS (DELETE FROM turns WHERE call_id = ANY($1)),
    marks AS (DELETE FROM run_marks WHERE call_id = ANY($1)),
    runs AS (UPDATE runs SET trace = NULL, digest = NULL, running_digest = NULL, tool_call_id = NULL, ok = coalesce(ok, false) WHERE call_id = ANY($1))
  UPDATE calls SET
    contact_key = NULL, setup = '{}', assignment = '{}', summary = NULL, summary_at = NULL, evicted_keys = NULL, revision = revision + 1,
    close_reason = CASE status WHEN 'ended' THEN close_reason ELSE 'erased' END, status = 'ended', ended_at = coalesce(ended_at, now())
  WHERE id = ANY($1)`;

/**
 * Removes a record, its history, its rows in batches, its events, its test runs, its saved tests and the content of its calls, and ends those that are open. The record goes
 * last, so that no call can write it again. Returns nothing if there was no such person.
 */
export async function eraseContact(
  database: Database,
  { workspaceId, contactKey }: ContactReference,
): Promise<{ callIds: string[]; tests: number } | undefined> {
  const callIds: string[] = [];
  for (let more = true; more;) {
    more = await database.transaction(async (transaction) => {
      const calls = await transaction.query<{ id: string }>(
        "SELECT id FROM calls WHERE workspace_id = $1 AND contact_key = $2 ORDER BY id LIMIT $3 FOR NO KEY UPDATE",
        [workspaceId, contactKey, CALLS_PER_TRANSACTION],
      );
      const ids = calls.map(({ id }) => id);
      await transaction.query(EMPTY_CALLS, [ids]);
      callIds.push(...ids);
      return ids.length > 0;
    });
  }
  await cancelWaitingRecipients(database, { workspaceId, contactKey });
  const contacts = await database.query(
    `WITH answers AS (UPDATE idempotency_keys SET sealed_answer = NULL, server_id = NULL, contact_key = NULL WHERE workspace_id = $1 AND contact_key = $2),
       events AS (
         DELETE FROM webhook_deliveries WHERE contact_key = $2 AND webhook_id IN (SELECT id FROM webhooks WHERE workspace_id = $1)
       ),
       recipients AS (
         UPDATE batch_recipients SET contact_key = NULL, person = NULL
         WHERE contact_key = $2 AND batch_id IN (SELECT id FROM batches WHERE workspace_id = $1) RETURNING batch_id
       ),
       test_runs AS (DELETE FROM runs WHERE workspace_id = $1 AND contact_key = $2 RETURNING id),
       contact AS (DELETE FROM contacts WHERE workspace_id = $1 AND contact_key = $2 RETURNING id)
     SELECT id FROM contact UNION ALL SELECT batch_id FROM recipients UNION ALL SELECT id FROM test_runs`,
    [workspaceId, contactKey],
  );
  const tests = await database.query(
    "DELETE FROM saved_tests WHERE contact_key = $2 AND tool_id IN (SELECT id FROM tools WHERE workspace_id = $1) RETURNING id",
    [workspaceId, contactKey],
  );
  return callIds.length + contacts.length + tests.length > 0 ? { callIds, tests: tests.length } : undefined;
}
