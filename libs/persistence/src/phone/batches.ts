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
  type RecipientFilter,
} from "@patchbay/definitions";
import { columns, isoTime, pageClause } from "../sql/fragments.ts";
import { createId } from "../create-id.ts";
import type { Queryable } from "../queryable.ts";

export type BatchSettings = Pacing &
  Pick<Batch, "name" | "agent_id" | "from" | "vars"> &
  Partial<Pick<Batch, "delimiter">>;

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
  await database.prisma.batch.create({
    data: { id, workspaceId, status: "importing", settings, total: recipients.length, outcomes: {} },
  });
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
  await database.prisma.batch.updateMany({ where: { id }, data: { status: "running" } });
  return id;
}

export async function deleteAbandonedImports({ prisma }: Queryable): Promise<void> {
  const anHourAgo = new Date(Date.now() - 3_600_000);
  await prisma.batch.deleteMany({ where: { status: "importing", createdAt: { lt: anHourAgo } } });
}

type Row = Pick<Batch, "id" | "status" | "error" | "total" | "calling" | "created_at"> & {
  settings: BatchSettings;
  outcomes: Partial<Record<Outcome, number>>;
};

/** One statement, so that the counts are of one moment. */
const BATCH_COLUMNS = `
  id, status, error, total, settings, outcomes, ${isoTime("created_at")},
  (SELECT count(*)::int FROM batch_recipients AS recipient WHERE batch_id = id AND recipient.status IN ('reserved', 'calling')) AS calling`;

function toBatch({ settings: stored, outcomes: counted, ...row }: Row): Batch {
  const settings = { delimiter: "," as const, ...stored };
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
export function listUnfinishedBatches({ prisma }: Queryable): Promise<BatchReference[]> {
  const isCalling = { recipients: { some: { status: { in: ["reserved", "calling"] } } } };
  return prisma.batch.findMany({
    where: { OR: [{ status: "running" }, { status: { in: ["paused", "cancelled"] }, ...isCalling }] },
    select: { id: true, workspaceId: true },
  });
}

/** Does nothing to a batch that is cancelled or completed. */
export async function setBatchStatus(
  { prisma }: Queryable,
  { workspaceId, id }: BatchReference,
  { status, error }: { status: Batch["status"]; error?: string },
): Promise<void> {
  await prisma.batch.updateMany({
    where: { workspaceId, id, status: { in: ["running", "paused"] } },
    data: { status, error: error?.replaceAll("\0", "") ?? null },
  });
}

const SHOWN_STATUS = "CASE status WHEN 'reserved' THEN 'calling' WHEN 'waiting' THEN $4 ELSE status END";

/**
 * In the order given. Positions have no gaps, so a page of all is a range of them. With a limit instead, a planner that has
 * no statistics of a new batch yet sorts all the rest of it for every page.
 */
export async function listRecipients(
  database: Queryable,
  batch: Batch,
  { limit, cursor, status }: RecipientFilter,
): Promise<Page<Recipient>> {
  type RecipientRow = Omit<Recipient, "to" | "userdata"> & {
    person: Pick<Recipient, "to" | "userdata"> | null;
  };
  const inPage = status
    ? `IN (SELECT position FROM batch_recipients WHERE batch_id = $1 AND position > $2 AND ${SHOWN_STATUS} = $5 ORDER BY position LIMIT $3)`
    : "BETWEEN $2 + 1 AND $2::int + $3::int";
  const rows = await database.query<RecipientRow>(
    `SELECT position, coalesce(contact_key, '') AS contact_key, person, attempts, call_id, ${SHOWN_STATUS} AS status,
       (SELECT summary FROM calls WHERE calls.id = call_id) AS summary
     FROM batch_recipients WHERE batch_id = $1 AND position ${inPage} ORDER BY position`,
    [
      batch.id,
      /^\d{1,9}$/.test(cursor ?? "") ? cursor : 0,
      limit + 1,
      batch.status === "cancelled" ? "cancelled" : "waiting",
      ...(status ? [status] : []),
    ],
  );
  return toPage(
    rows.map(({ person, ...row }) => ({ to: "", userdata: {}, ...person, ...row })),
    limit,
    ({ position }) => String(position),
  );
}
