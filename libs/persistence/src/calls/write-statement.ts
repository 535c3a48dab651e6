import type { Statement } from "../queryable.ts";
import { queueEventsSql } from "../webhooks/queue-events.ts";
import { bindRows, startValues, type ColumnTypes } from "../sql/bind-rows.ts";

interface Part {
  types: ColumnTypes;
  sql: (rows: string) => string;
}

const CALLS: Part = {
  types: { id: "text", bump: "int", assignment: "text", handoffs: "int" },
  sql: (rows) => `
    locked AS (
      -- In one order, or two servers' batches could deadlock.
      SELECT write.* FROM ${rows} AS write JOIN calls USING (id)
      WHERE contact_key IS NOT NULL AND ($1::boolean OR status <> 'ended')
      ORDER BY id FOR NO KEY UPDATE OF calls
    ), touched AS (
      UPDATE calls SET
        revision = revision + write.bump, active_at = now(),
        assignment = coalesce(write.assignment::json, calls.assignment), handoffs = coalesce(write.handoffs, calls.handoffs)
      FROM locked AS write WHERE calls.id = write.id
      RETURNING calls.id, revision - write.bump AS "from", revision AS "to"
    )`,
};

/** `IS TRUE` makes it a look-up in a hash table, where a join that expects one row would compare every pair. */
const isTouched = (callId: string): string => `(${callId} IN (SELECT id FROM touched)) IS TRUE`;

const PARTS = {
  fields: {
    types: { call_id: "text", slot: "text", field: "text", written_at: "float8" },
    sql: (rows) => `
      INSERT INTO call_fields (call_id, slot, field, written_at)
      SELECT call_id, slot, field::json, written_at FROM ${rows} AS write WHERE ${isTouched("call_id")}
      ON CONFLICT (call_id, slot) DO UPDATE SET field = excluded.field, written_at = excluded.written_at
      WHERE excluded.written_at > call_fields.written_at`,
  },
  items: {
    types: { call_id: "text", id: "text", item: "text" },
    sql: (rows) => `
      INSERT INTO call_items (call_id, id, item)
      SELECT call_id, id, item::json FROM ${rows} AS write WHERE ${isTouched("call_id")}
      ON CONFLICT (call_id, id) DO UPDATE SET item = excluded.item`,
  },
  handoffs: {
    types: { call_id: "text", agent_id: "text" },
    sql: (rows) => `
      INSERT INTO call_handoffs (call_id, agent_id)
      SELECT call_id, agent_id FROM ${rows} AS write WHERE ${isTouched("call_id")} ON CONFLICT DO NOTHING`,
  },
  runs: {
    types: {
      id: "text",
      ok: "boolean",
      error_type: "text",
      duration_ms: "float8",
      trace: "text",
      acted: "boolean",
      goes_on: "boolean",
    },
    sql: (rows) => `
      UPDATE runs SET ok = write.ok, error_type = write.error_type, duration_ms = write.duration_ms, trace = write.trace,
        running_digest = CASE WHEN write.goes_on THEN runs.id END, acted_at = CASE WHEN write.acted THEN now() END
      FROM ${rows} AS write WHERE runs.id = write.id AND ${isTouched("runs.call_id")}`,
  },
  turns: {
    types: { call_id: "text", id: "text", result: "text" },
    sql: (rows) => `
      UPDATE turns SET result = write.result::json, running_in = NULL
      FROM ${rows} AS write WHERE turns.id = write.id AND ${isTouched("write.call_id")}`,
  },
  events: {
    types: {
      workspace_id: "text",
      id: "text",
      type: "text",
      event: "text",
      contact_key: "text",
      call_id: "text",
    },
    sql: (rows) => queueEventsSql(rows, isTouched("new.call_id")),
  },
} satisfies Record<string, Part>;

type PartName = keyof typeof PARTS;

/** Has only the parts that have rows, since the database sets up each part's tables and indexes on every execution. */
export function writeStatement(
  calls: unknown[][],
  rows: Record<PartName, unknown[][]>,
  evenIfEnded: boolean,
): [Statement, unknown[]] {
  const values = startValues(evenIfEnded);
  const bind = ({ types, sql }: Part, partRows: unknown[][]): string =>
    sql(bindRows(values, types, partRows));
  const names = (Object.keys(PARTS) as PartName[]).filter((name) => rows[name].length > 0);
  const parts = [
    bind(CALLS, calls),
    ...names.map((name) => `new_${name} AS (${bind(PARTS[name], rows[name])})`),
  ];
  return [
    { name: ["write_calls", ...names].join("_"), text: `WITH ${parts.join()} SELECT * FROM touched` },
    values,
  ];
}
