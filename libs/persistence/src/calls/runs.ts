import {
  MAX_RUN_SECONDS,
  toPage,
  type Page,
  type RunFilter,
  type RunSummary,
  type Trace,
} from "@patchbay/definitions";
import type { Queryable } from "../database.ts";
import { isoTime, isServerAlive, pageClause } from "./sql.ts";

// A run that hands over also runs two hooks. The age covers a live server that lost its result.
export const IS_RUNNING = `(runs.ok IS NULL AND runs.created_at > now() - interval '${MAX_RUN_SECONDS * 4} seconds' AND ${isServerAlive("runs.server_id")})`;

export interface NewRun {
  id: string;
  workspaceId: string;
  toolId: string;
  toolName: string;
  toolVersion: number | null;
}

export interface StoredRun {
  summary: RunSummary;
  /** Null while it runs, if it was cut off, and once its contact is erased. */
  trace: Trace | null;
  wasCutOff: boolean;
  digest: string | null;
  serverId: string | null;
}

export const RUN_SUMMARY_COLUMNS = `
  id, call_id, tool_call_id, tool_id, tool_name, tool_version, trigger, error_type, coalesce(duration_ms, 0) AS duration_ms,
  CASE WHEN ok THEN 'ok' WHEN ${IS_RUNNING} THEN 'running' ELSE 'failed' END AS status, ${isoTime("created_at")}`;

async function selectRuns(
  database: Queryable,
  statement: { name: string; where: string },
  values: unknown[],
): Promise<StoredRun[]> {
  const text = `SELECT ${RUN_SUMMARY_COLUMNS}, ok, trace, digest, server_id FROM runs WHERE ${statement.where} ORDER BY id`;
  type Row = RunSummary & {
    ok: boolean | null;
    trace: string | null;
    digest: string | null;
    server_id: string | null;
  };
  const rows = await database.query<Row>({ name: statement.name, text }, values);
  return rows.map(({ ok, trace, digest, server_id, ...summary }) => ({
    summary,
    trace: trace === null ? null : JSON.parse(trace),
    digest,
    serverId: server_id,
    wasCutOff: ok === null && summary.status === "failed",
  }));
}

export async function findRun(
  database: Queryable,
  workspaceId: string,
  id: string,
): Promise<StoredRun | undefined> {
  return (
    await selectRuns(database, { name: "find_run", where: "id = $1 AND workspace_id = $2" }, [
      id,
      workspaceId,
    ])
  )[0];
}

export async function findRunByToolCall(
  database: Queryable,
  callId: string,
  toolCallId: string,
): Promise<StoredRun | undefined> {
  return (
    await selectRuns(
      database,
      { name: "find_run_by_tool_call", where: "call_id = $1 AND tool_call_id = $2" },
      [callId, toolCallId],
    )
  )[0];
}

export function listCallRuns(database: Queryable, callId: string): Promise<StoredRun[]> {
  return selectRuns(database, { name: "list_call_runs", where: "call_id = $1" }, [callId]);
}

export async function listToolRuns(
  database: Queryable,
  tool: { workspaceId: string; id: string },
  filter: RunFilter,
): Promise<Page<RunSummary>> {
  const [clause, values] = pageClause(
    {
      "workspace_id = ?": tool.workspaceId,
      "tool_id = ?": tool.id,
      "ok = ?": filter.status && filter.status === "ok",
    },
    filter,
  );
  return toPage(
    await database.query<RunSummary>(`SELECT ${RUN_SUMMARY_COLUMNS} FROM runs ${clause}`, values),
    filter.limit,
    ({ id }) => id,
  );
}

export async function hasRunsInFlight(database: Queryable, callId: string): Promise<boolean> {
  const rows = await database.query(
    { name: "has_runs_in_flight", text: `SELECT 1 FROM runs WHERE call_id = $1 AND ${IS_RUNNING} LIMIT 1` },
    [callId],
  );
  return rows.length > 0;
}

export async function insertTestRun(database: Queryable, run: NewRun, trace: Trace): Promise<void> {
  await database.query(
    {
      name: "insert_test_run",
      text: `
        INSERT INTO runs (id, workspace_id, tool_id, tool_name, tool_version, trigger, ok, error_type, duration_ms, trace)
        VALUES ($1, $2, $3, $4, $5, 'test', $6, $7, $8, $9)`,
    },
    [
      run.id,
      run.workspaceId,
      run.toolId,
      run.toolName,
      run.toolVersion,
      trace.ok,
      trace.error_type,
      trace.duration_ms,
      JSON.stringify(trace),
    ],
  );
}

/** Leaves an erased run empty. */
export async function replaceTrace(database: Queryable, trace: Trace): Promise<void> {
  await database.query("UPDATE runs SET trace = $2 WHERE id = $1 AND trace IS NOT NULL", [
    trace.id,
    JSON.stringify(trace),
  ]);
}

/** How many of a call's runs with this start to their `tool_call_id` have been over for `seconds`. */
export async function countOlderRuns(
  database: Queryable,
  callId: string,
  { prefix, seconds }: { prefix: string; seconds: number },
): Promise<number> {
  const [row] = await database.query<{ count: number }>(
    `SELECT count(*)::int FROM runs WHERE call_id = $1 AND starts_with(tool_call_id, $2)
       AND created_at + make_interval(secs => coalesce(duration_ms / 1000, ${MAX_RUN_SECONDS}) + $3) < now()`,
    [callId, prefix, seconds],
  );
  return row?.count ?? 0;
}
