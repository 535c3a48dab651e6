import type { HistoryLine, Item } from "@patchbay/definitions";
import type { Queryable } from "../queryable.ts";
import type { CallRecord } from "./call-record.ts";

/** An erased call has no key, and nothing else to load. */
export type LoadedCall = CallRecord | (Pick<CallRecord, "id" | "workspaceId"> & { contactKey: null });

/** Reads a call and its bag as of one moment. */
export async function loadCall(database: Queryable, id: string): Promise<LoadedCall | undefined> {
  const [call] = await database.query<LoadedCall>(
    {
      name: "load_call",
      text: `
        SELECT id, workspace_id AS "workspaceId", channel, status, contact_key AS "contactKey", setup, assignment, revision,
          (SELECT coalesce(json_agg(field ORDER BY written_at), '[]') FROM call_fields WHERE call_id = $1) AS fields
        FROM calls WHERE id = $1`,
    },
    [id],
  );
  return call;
}

export async function listItems(database: Queryable, callId: string): Promise<Item[]> {
  const rows = await database.query<{ item: Item }>(
    { name: "list_items", text: "SELECT item FROM call_items WHERE call_id = $1 ORDER BY id" },
    [callId],
  );
  return rows.map(({ item }) => item);
}

export interface ContactReference {
  workspaceId: string;
  contactKey: string;
}

/** Newest first. */
export function listSummaries(
  database: Queryable,
  { workspaceId, contactKey }: ContactReference,
  limit: number,
): Promise<{ summary: string; at: Date }[]> {
  return database.query(
    {
      name: "list_summaries",
      text: `
        SELECT summary, summary_at AS at FROM calls
        WHERE workspace_id = $1 AND contact_key = $2 AND summary_at IS NOT NULL ORDER BY summary_at DESC LIMIT $3`,
    },
    [workspaceId, contactKey, limit],
  );
}

/** What the person and the agents said in the calls before one, newest first. */
export async function listEarlierLines(
  database: Queryable,
  call: ContactReference & { id: string },
  limits: { calls: number; items: number },
): Promise<HistoryLine[]> {
  const rows = await database.query<{ item: Item }>(
    {
      name: "list_earlier_lines",
      text: `
        SELECT item FROM (
          SELECT id FROM calls WHERE workspace_id = $1 AND contact_key = $2 AND id < $3 ORDER BY id DESC LIMIT $4
        ) AS earlier, LATERAL (
          SELECT id, item FROM call_items WHERE call_id = earlier.id ORDER BY id DESC LIMIT $5
        ) AS line
        ORDER BY earlier.id DESC, line.id DESC LIMIT $5`,
    },
    [call.workspaceId, call.contactKey, call.id, limits.calls, limits.items],
  );
  return rows.flatMap(({ item }) =>
    item.type === "message" && item.role !== "system" ? { role: item.role, text: item.text } : [],
  );
}

export async function findCallId(
  database: Queryable,
  workspaceId: string,
  externalId: string,
): Promise<string | undefined> {
  const [call] = await database.query<{ id: string }>(
    { name: "find_call_id", text: "SELECT id FROM calls WHERE workspace_id = $1 AND external_id = $2" },
    [workspaceId, externalId],
  );
  return call?.id;
}
