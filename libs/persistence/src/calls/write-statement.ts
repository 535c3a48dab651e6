import type { Statement } from "../database.ts";
import { queueEventsSql } from "../webhooks/queue-events.ts";
import { bindColumns } from "./bind-columns.ts";

interface Part {
  /** Of a row's columns. */
  types: string[];
  /** Gets a parameter for each column, which is an array. */
  sql: (arrays: string[]) => string;
}

const CALLS: Part = {
  types: ["text", "int", "text", "int"],
  sql: (arrays) => `
    locked AS (
      -- In one order, or two servers' batches could deadlock.
      SELECT id FROM calls
      WHERE id = ANY(${arrays[0]}) AND contact_key IS NOT NULL AND ($1::boolean OR status <> 'ended')
      ORDER BY id FOR NO KEY UPDATE
    ), touched AS (
      UPDATE calls SET
        revision = revision + write.bump, active_at = now(),
        stage = coalesce(write.stage::json, calls.stage), handoffs = coalesce(write.handoffs, calls.handoffs)
      FROM unnest(${arrays.join()}) AS write(id, bump, stage, handoffs)
      WHERE calls.id = ANY(ARRAY(SELECT id FROM locked)) AND calls.id = write.id
      RETURNING calls.id, revision - write.bump AS "from", revision AS "to"
    )`,
};

const PARTS = {
  fields: {
    types: ["text", "text", "text", "float8"],
    sql: (arrays) => `
      INSERT INTO call_fields (call_id, slot, field, written_at)
      SELECT call_id, slot, field::json, written_at
      FROM unnest(${arrays.join()}) AS write(call_id, slot, field, written_at)
      WHERE call_id IN (SELECT id FROM touched)
      ON CONFLICT (call_id, slot) DO UPDATE SET field = excluded.field, written_at = excluded.written_at
      WHERE excluded.written_at > call_fields.written_at`,
  },
  items: {
    types: ["text", "text", "text"],
    sql: (arrays) => `
      INSERT INTO call_items (call_id, id, item)
      SELECT call_id, id, item::json FROM unnest(${arrays.join()}) AS write(call_id, id, item)
      WHERE call_id IN (SELECT id FROM touched)
      ON CONFLICT (call_id, id) DO UPDATE SET item = excluded.item`,
  },
  runs: {
    types: ["text", "boolean", "text", "float8", "text"],
    sql: (arrays) => `
      UPDATE runs SET running_digest = NULL, ok = write.ok, error_type = write.error_type, duration_ms = write.duration_ms, trace = write.trace
      FROM unnest(${arrays.join()}) AS write(id, ok, error_type, duration_ms, trace)
      WHERE runs.id = ANY(${arrays[0]}) AND runs.id = write.id AND (runs.call_id IN (SELECT id FROM touched)) IS TRUE`,
  },
  turns: {
    types: ["text", "text", "text"],
    sql: (arrays) => `
      UPDATE turns SET result = write.result::json, running_in = NULL
      FROM unnest(${arrays.join()}) AS write(call_id, id, result)
      WHERE turns.id = ANY(${arrays[1]}) AND turns.id = write.id AND write.call_id IN (SELECT id FROM touched)`,
  },
  events: {
    types: ["text", "text", "text", "text", "text", "text"],
    sql: (arrays) =>
      queueEventsSql(`unnest(${arrays.join()})`, {
        extra: ", call_id",
        condition: "call_id IN (SELECT id FROM touched)",
      }),
  },
} satisfies Record<string, Part>;

type PartName = keyof typeof PARTS;

/** Has only the parts that have rows, since the database sets up each part's tables and indexes on every execution. */
export function writeStatement(
  calls: unknown[][],
  rows: Record<PartName, unknown[][]>,
  evenIfEnded: boolean,
): [Statement, unknown[]] {
  const values: unknown[] = [evenIfEnded];
  const bind = ({ types, sql }: Part, partRows: unknown[][]): string =>
    sql(bindColumns(values, types, partRows));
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
