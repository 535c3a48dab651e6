import {
  ANONYMOUS_KEY,
  toPage,
  type ContactChange,
  type ContactFilter,
  type ContactSummary,
  type Field,
  type NewContactChange,
  type Page,
  type PageInput,
} from "@patchbay/definitions";
import { createId } from "../create-id.ts";
import type { Database } from "../database.ts";
import type { Queryable } from "../queryable.ts";
import type { ContactReference } from "./read-calls.ts";
import { scanPage } from "./scan-page.ts";
import { columns, isoTime } from "../sql/fragments.ts";

export interface StoredContact extends ContactSummary {
  fields: Field[];
}

const SUMMARY_COLUMNS = `id, contact_key, ${isoTime("created_at")}, ${isoTime("updated_at")}`;

export async function findContact(
  database: Queryable,
  { workspaceId, contactKey }: ContactReference,
): Promise<StoredContact | undefined> {
  const [contact] = await database.query<StoredContact>(
    {
      name: "find_contact",
      text: `SELECT ${SUMMARY_COLUMNS}, fields FROM contacts WHERE workspace_id = $1 AND contact_key = $2`,
    },
    [workspaceId, contactKey],
  );
  return contact;
}

/** Creates the contact if need be, and holds off other writers until the transaction ends. */
export async function lockContact(
  transaction: Queryable,
  { workspaceId, contactKey }: ContactReference,
): Promise<StoredContact> {
  const [contact] = await transaction.query<StoredContact>(
    {
      name: "lock_contact",
      text: `
        INSERT INTO contacts (id, workspace_id, contact_key, fields) VALUES ($1, $2, $3, '[]')
        ON CONFLICT (workspace_id, contact_key) DO UPDATE SET updated_at = now()
        RETURNING ${SUMMARY_COLUMNS}, fields`,
    },
    [createId("contact"), workspaceId, contactKey],
  );
  return contact as StoredContact;
}

export async function saveContact(
  transaction: Queryable,
  id: string,
  { fields, changes }: { fields: Field[]; changes: NewContactChange[] },
): Promise<void> {
  await transaction.query(
    {
      name: "save_contact",
      text: `
        WITH contact AS (UPDATE contacts SET fields = $2 WHERE id = $1)
        INSERT INTO contact_changes (contact_id, id, change)
        SELECT $1, id, change::json FROM unnest($3::text[], $4::text[]) AS changes(id, change)`,
    },
    [
      id,
      JSON.stringify(fields),
      ...columns(
        changes.map((change) => [createId("change"), JSON.stringify(change)]),
        2,
      ),
    ],
  );
}

export function listContacts(
  database: Database,
  workspaceId: string,
  filter: ContactFilter,
): Promise<Page<ContactSummary>> {
  const { search, anonymous } = filter;
  const pattern = ANONYMOUS_KEY.source;
  return scanPage(database, filter, {
    table: "contacts",
    // Only those that are not anonymous have an index of their own.
    indexed: {
      "workspace_id = ?": workspaceId,
      "contact_key !~ ?": anonymous === false ? pattern : undefined,
    },
    unindexed: {
      "strpos(lower(contact_key), lower(?)) > 0": search,
      "contact_key ~ ?": anonymous ? pattern : undefined,
    },
    select: (clause, values) =>
      database.query<ContactSummary>(
        `SELECT ${SUMMARY_COLUMNS} FROM contacts WHERE id = ANY(ARRAY(SELECT id FROM contacts ${clause})) ORDER BY id DESC`,
        values,
      ),
  });
}

export async function listContactChanges(
  { prisma }: Queryable,
  contactId: string,
  { limit, cursor }: PageInput,
): Promise<Page<ContactChange>> {
  const rows = await prisma.contactChange.findMany({
    where: { contactId, id: { lt: cursor } },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  const changes = rows.map(({ id, createdAt, change }) => ({
    id,
    created_at: createdAt.toISOString(),
    ...(change as unknown as NewContactChange),
  }));
  return toPage(changes, limit, ({ id }) => id);
}
