import { hash } from "node:crypto";
import type { Field, Item, NewEvent, Trace, Turn } from "@patchbay/definitions";
import type { Queryable } from "../queryable.ts";
import { queueEventsSql, toEventRow } from "../webhooks/queue-events.ts";
import { aboutCall, type CallRecord, type Assignment } from "./call-record.ts";
import { serializeTrace } from "./stored-trace.ts";
import { columns } from "../sql/fragments.ts";
import { writeStatement } from "./write-statement.ts";

/** What a call has to store, all or nothing. */
export interface CallWrite {
  callId: string;
  workspaceId: string;
  fields: Field[];
  items?: Item[] | undefined;
  assignment?: Assignment | undefined;
  /** The result of a run that was claimed earlier. */
  trace?: Trace | undefined;
  /** The result of the running turn, which ends it. */
  turn?: Turn | undefined;
  event?: NewEvent | undefined;
}

/** The call's revision around a write. A cache that had `from` is current at `to`. */
export interface Revisions {
  from: number;
  to: number;
}

/**
 * Stores the writes of many calls in one statement. A write to a call that is erased, or that has ended
 * unless `evenIfEnded`, is not stored and gets no revisions.
 */
export async function writeCalls(
  database: Queryable,
  writes: CallWrite[],
  evenIfEnded = false,
): Promise<(Revisions | undefined)[]> {
  const calls = new Map<string, { bump: number; assignment?: Assignment | undefined }>();
  const fields = new Map<string, [callId: string, slot: string, field: string, writtenAt: number]>();
  const items = new Map<string, unknown[]>();
  const [handoffs, runs, turns, events]: [unknown[][], unknown[][], unknown[][], unknown[][]] = [
    [],
    [],
    [],
    [],
  ];
  for (const write of writes) {
    const { callId, assignment, trace, turn } = write;
    const call = calls.get(callId) ?? { bump: 0 };
    if (write.fields.length > 0 || write.items?.length || assignment) call.bump = 1;
    call.assignment = assignment ?? call.assignment;
    calls.set(callId, call);
    if (assignment?.handoffs) handoffs.push([callId, assignment.agent.id]);
    // Writes come in the order in which they were made, and a statement may change a row only once.
    for (const field of write.fields) {
      const slot = slotOf(field.key);
      fields.set(callId + slot, [callId, slot, JSON.stringify(field), field.written_at]);
    }
    for (const item of write.items ?? []) items.set(item.id, [callId, item.id, JSON.stringify(item)]);
    if (trace) {
      const [acted, goesOn] = [
        trace.acted && trace.repeat_of === null,
        trace.steps.some(({ status }) => status === "running"),
      ];
      runs.push([
        trace.id,
        trace.ok,
        trace.error_type,
        trace.duration_ms,
        serializeTrace(trace),
        acted,
        goesOn,
      ]);
    }
    if (turn) turns.push([callId, turn.id, JSON.stringify(turn)]);
    if (write.event)
      events.push([
        ...toEventRow(write.workspaceId, write.event, trace?.id.replace("run_", "event_")),
        callId,
      ]);
  }
  const callRows = Array.from(calls, ([id, { bump, assignment }]) => [
    id,
    bump,
    assignment && JSON.stringify(assignment),
    assignment?.handoffs,
  ]);
  const rows = { fields: [...fields.values()], items: [...items.values()], handoffs, runs, turns, events };
  const touched = await database.query<Revisions & { id: string }>(
    ...writeStatement(callRows, rows, evenIfEnded),
  );
  const revisions = new Map(touched.map((row) => [row.id, row]));
  return writes.map(({ callId }) => revisions.get(callId));
}

/** Returns false, and stores nothing, if the workspace has a call with this `externalId`. */
export async function insertCall(
  database: Queryable,
  call: CallRecord,
  externalId?: string,
): Promise<boolean> {
  const { id, workspaceId, channel, status, contactKey, setup, assignment, fields } = call;
  const inserted = await database.query(
    {
      name: "insert_call",
      text: `
        WITH call AS (
          INSERT INTO calls (id, workspace_id, agent_id, agent_version, channel, status, contact_key, setup, assignment, external_id, never_connected)
          VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $6::text = 'pending') ON CONFLICT DO NOTHING RETURNING id
        ), fields AS (
          INSERT INTO call_fields (call_id, slot, field, written_at)
          SELECT id, slot, field::json, written_at
          FROM call, unnest($11::text[], $12::text[], $13::float8[]) AS seed(slot, field, written_at)
        ), events AS (${queueEventsSql("(SELECT $14::text, $15::text, $16::text, $17::text, $18::text FROM call)")})
        SELECT id FROM call`,
    },
    [
      id,
      workspaceId,
      assignment.agent.id,
      assignment.agent.version,
      channel,
      status,
      contactKey,
      JSON.stringify(setup),
      JSON.stringify(assignment),
      externalId,
      ...columns(
        fields.map((field) => [slotOf(field.key), JSON.stringify(field), field.written_at]),
        3,
      ),
      ...toEventRow(workspaceId, { type: "call.started", data: aboutCall(call) }),
    ],
  );
  return inserted.length > 0;
}

export async function activateCall(database: Queryable, callId: string): Promise<void> {
  await database.query(
    {
      name: "activate_call",
      text: "UPDATE calls SET status = 'active', never_connected = false, active_at = now() WHERE id = $1 AND status = 'pending'",
    },
    [callId],
  );
}

function slotOf(key: string): string {
  return /^\w{1,40}$/.test(key) ? key : hash("sha256", JSON.stringify(key), "base64");
}
