import {
  OUTCOMES,
  toPage,
  type Batch,
  type NewRecipient,
  type Outcome,
  type Pacing,
  type Page,
  type PageInput,
  type Recipient,
} from "@patchbay/definitions";
import { columns, isoTime, pageClause } from "../sql/fragments.ts";
import { createId } from "../create-id.ts";
import type { Queryable } from "../queryable.ts";

export type BatchSettings = Pacing & Pick<Batch, "name" | "agent_id" | "from" | "vars">;

export interface BatchReference {
  workspaceId: string;
  id: string;
}

// Small, because the embedded database serves nothing else during a statement.
const RECIPIENTS_PER_STATEMENT = 500;

/** The batch is invisible until its last recipient is stored, so a crash never starts half of one. */
export async function insertBatch(
  database: Queryable,
  workspaceId: string,
  { settings, recipients }: { settings: BatchSettings; recipients: NewRecipient[] },
): Promise<string> {
  const id = createId("batch");
  await database.query(
    "INSERT INTO batches (id, workspace_id, status, settings, total, outcomes) VALUES ($1, $2, 'importing', $3, $4, '{}')",
    [id, workspaceId, JSON.stringify(settings), recipients.length],
  );
  for (let start = 0; start < recipients.length; start += RECIPIENTS_PER_STATEMENT) {
    const rows = recipients
      .slice(start, start + RECIPIENTS_PER_STATEMENT)
      .map(({ contact_key, ...person }) => [contact_key, JSON.stringify(person)]);
    await database.query(
      `INSERT INTO batch_recipients (batch_id, position, contact_key, person, due_at)
       SELECT $1, $2 + position, contact_key, person::json, 'epoch'
       FROM unnest($3::text[], $4::text[]) WITH ORDINALITY AS recipient(contact_key, person, position)`,
      [id, start, ...columns(rows, 2)],
    );
  }
  await database.query("UPDATE batches SET status = 'running' WHERE id = $1", [id]);
  return id;
}

export async function deleteAbandonedImports(database: Queryable): Promise<void> {
  await database.query(
    "DELETE FROM batches WHERE status = 'importing' AND created_at < now() - interval '1 hour'",
  );
}

type Row = Pick<Batch, "id" | "status" | "error" | "total" | "calling" | "created_at"> & {
  settings: BatchSettings;
  outcomes: Partial<Record<Outcome, number>>;
};

const BATCH_COLUMNS = `
  id, status, error, total, settings, outcomes, ${isoTime("created_at")},
  (SELECT count(*)::int FROM batch_recipients AS recipient WHERE batch_id = id AND recipient.status IN ('reserved', 'calling')) AS calling`;

function toBatch({ settings, outcomes: counted, ...row }: Row): Batch {
  const outcomes = Object.fromEntries(
    OUTCOMES.map((outcome) => [outcome, counted[outcome] ?? 0]),
  ) as Batch["outcomes"];
  const waiting = Object.values(outcomes).reduce((left, count) => left - count, row.total - row.calling);
  // Cancelling changes one row, however many recipients were waiting.
  if (row.status === "cancelled")
    return {
      ...row,
      ...settings,
      waiting: 0,
      outcomes: { ...outcomes, cancelled: outcomes.cancelled + waiting },
    };
  return { ...row, ...settings, waiting, outcomes };
}

export async function findBatch(
  database: Queryable,
  { workspaceId, id }: BatchReference,
): Promise<Batch | undefined> {
  const [row] = await database.query<Row>(
    `SELECT ${BATCH_COLUMNS} FROM batches WHERE workspace_id = $1 AND id = $2 AND status <> 'importing'`,
    [workspaceId, id],
  );
  return row && toBatch(row);
}

export async function listBatches(
  database: Queryable,
  workspaceId: string,
  page: PageInput,
): Promise<Page<Batch>> {
  const [clause, values] = pageClause({ "workspace_id = ?": workspaceId, "status <> ?": "importing" }, page);
  return toPage(
    (await database.query<Row>(`SELECT ${BATCH_COLUMNS} FROM batches ${clause}`, values)).map(toBatch),
    page.limit,
    ({ id }) => id,
  );
}

/** Those that may have a call to place, or an outcome to record. */
export function listUnfinishedBatches(database: Queryable): Promise<BatchReference[]> {
  return database.query(
    `SELECT id, workspace_id AS "workspaceId" FROM batches
     WHERE status = 'running' OR (status IN ('paused', 'cancelled') AND EXISTS (
       SELECT 1 FROM batch_recipients AS recipient WHERE batch_id = id AND recipient.status IN ('reserved', 'calling')))`,
  );
}

/** Does nothing to a batch that is cancelled or completed. */
export async function setBatchStatus(
  database: Queryable,
  { workspaceId, id }: BatchReference,
  { status, error }: { status: Batch["status"]; error?: string },
): Promise<void> {
  await database.query(
    "UPDATE batches SET status = $3, error = $4 WHERE workspace_id = $1 AND id = $2 AND status IN ('running', 'paused')",
    [workspaceId, id, status, error?.replaceAll("\0", "")],
  );
}

/**
 * In the order given. Positions have no gaps, so a page is a range of them. With a limit instead, a planner that has
 * no statistics of a new batch yet sorts all the rest of it for every page.
 */
export async function listRecipients(
  database: Queryable,
  batch: Batch,
  { limit, cursor }: PageInput,
): Promise<Page<Recipient>> {
  type RecipientRow = Omit<Recipient, "to" | "userdata"> & {
    person: Pick<Recipient, "to" | "userdata"> | null;
  };
  const rows = await database.query<RecipientRow>(
    `SELECT position, coalesce(contact_key, '') AS contact_key, person, attempts, call_id,
       CASE status WHEN 'reserved' THEN 'calling' WHEN 'waiting' THEN $4 ELSE status END AS status,
       (SELECT summary FROM calls WHERE calls.id = call_id) AS summary
     FROM batch_recipients WHERE batch_id = $1 AND position > $2 AND position <= $2::int + $3::int ORDER BY position`,
    [
      batch.id,
      /^\d{1,9}$/.test(cursor ?? "") ? cursor : 0,
      limit + 1,
      batch.status === "cancelled" ? "cancelled" : "waiting",
    ],
  );
  return toPage(
    rows.map(({ person, ...row }) => ({ to: "", userdata: {}, ...person, ...row })),
    limit,
    ({ position }) => String(position),
  );
}
