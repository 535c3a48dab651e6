import type { RunningServer } from "@patchbay/server";

const MONTH_MS = 30 * 86_400_000;

interface History {
  workspaceId: string;
  agentId: string;
  targetId: string;
  toolIds: string[];
  count: number;
  runsPerCall: number;
  trace: object;
}

/**
 * A month of evenly spaced copies of the agent's first call, each with its own contact and runs. One call in 10 is
 * handed to the target, and in one in 50 a model fails. So does one run in 50, except those of the first tool.
 */
export async function seedHistory(
  { database }: Pick<RunningServer, "database">,
  { workspaceId, agentId, targetId, toolIds, count, runsPerCall, trace }: History,
): Promise<void> {
  for (let from = 0; from < count; from += 5000) {
    await database.query(
      `WITH seeds AS (
         SELECT n, to_timestamp(ms / 1000.0) AS at, lpad(to_hex(ms), 12, '0') || lpad(to_hex(n), 20, '0') AS id, '+1555' || lpad(n::text, 7, '0') AS key
         FROM generate_series($4::int, $5::int) AS n, LATERAL (SELECT ($6::float8 + n * $7::float8)::bigint AS ms) AS time
       ), calls AS (
         INSERT INTO calls (id, workspace_id, agent_id, agent_version, channel, status, contact_key, setup, assignment, created_at, ended_at, model_failed)
         SELECT 'call_' || id, $1, $2, 1, 'external', 'ended', key, model.setup, model.assignment, at, at + interval '95 s', n % 50 = 0
         FROM seeds, (SELECT setup, assignment FROM calls WHERE agent_id = $2 LIMIT 1) AS model
       ), handoffs AS (
         INSERT INTO call_handoffs (call_id, agent_id) SELECT 'call_' || id, $10 FROM seeds WHERE n % 10 = 0
       ), contacts AS (
         INSERT INTO contacts (id, workspace_id, contact_key, fields, created_at, updated_at)
         SELECT 'contact_' || id, $1, key, json_build_array(json_build_object('key', 'note', 'value', repeat(id, 10), 'origin', 'api', 'written_at', 0)), at, at FROM seeds
       )
       INSERT INTO runs (id, workspace_id, call_id, tool_id, tool_name, trigger, ok, duration_ms, trace, created_at)
       SELECT 'run_' || id || run, $1, 'call_' || id, ($3::text[])[1 + tool], 'tool', 'tool_call', tool = 0 OR random() > 0.02,
         40 * exp(3 * random() * random()), $9, at
       FROM seeds, generate_series(1, $8::int) AS run, mod(n + run, cardinality($3::text[])) AS tool`,
      [
        workspaceId,
        agentId,
        toolIds,
        from,
        Math.min(from + 5000, count) - 1,
        Date.now() - MONTH_MS,
        MONTH_MS / count,
        runsPerCall,
        JSON.stringify(trace),
        targetId,
      ],
    );
  }
}
