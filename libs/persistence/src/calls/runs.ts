import {
  MAX_RUN_SECONDS,
  toPage,
  type Page,
  type PageInput,
  type RunSummary,
  type Trace,
} from "@patchbay/definitions";
import type { Database } from "../database.ts";
import type { Queryable } from "../queryable.ts";
import { isoTime, isServerAlive } from "../sql/fragments.ts";
import { parseTrace, serializeTrace } from "./stored-trace.ts";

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
  const text = `SELECT ${RUN_SUMMARY_COLUMNS}, ok, trace, digest, server_id FROM runs WHERE ${statement.where}`;
  type Row = RunSummary & {
    ok: boolean | null;
    trace: string | null;
    digest: string | null;
    server_id: string | null;
  };
  const rows = await database.query<Row>({ name: statement.name, text }, values);
  return rows.map(({ ok, trace, digest, server_id, ...summary }) => ({
    summary,
    trace: trace === null ? null : parseTrace(trace),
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

/** One page of a call's runs, newest first. Only its own rows are read whole. */
export async function listCallRuns(
  database: Queryable,
  callId: string,
  { limit, cursor }: PageInput,
): Promise<Page<StoredRun>> {
  // `|| ''` keeps the planner from walking the ids of all runs to find these.
  const page =
    "SELECT id FROM runs WHERE call_id = $1 AND ($2::text IS NULL OR id || '' < $2) ORDER BY id || '' DESC LIMIT $3";
  const where = `id = ANY(ARRAY(${page})) ORDER BY id DESC`;
  const runs = await selectRuns(database, { name: "list_call_runs", where }, [callId, cursor, limit + 1]);
  return toPage(runs, limit, ({ summary }) => summary.id);
}

export async function hasRunsInFlight(database: Queryable, callId: string): Promise<boolean> {
  const rows = await database.query(
    { name: "has_runs_in_flight", text: `SELECT 1 FROM runs WHERE call_id = $1 AND ${IS_RUNNING} LIMIT 1` },
    [callId],
  );
  return rows.length > 0;
}

/** Stored before it runs, so that an erasure of its contact meanwhile finds it. */
export async function beginTestRun(
  database: Database,
  run: NewRun & { contactKey: string | undefined },
): Promise<void> {
  await database.prisma.run.create({
    data: { ...run, trigger: "test", serverId: database.serverId },
    select: { id: true },
  });
}

export async function finishTestRun(database: Database, trace: Trace): Promise<void> {
  await database.prisma.run.updateMany({
    where: { id: trace.id },
    data: {
      ok: trace.ok,
      errorType: trace.error_type,
      durationMs: trace.duration_ms,
      trace: serializeTrace(trace),
    },
  });
}

/** Stores a trace again once its background steps are over. False if the run was erased, which then stays empty. */
export async function replaceTrace({ prisma }: Queryable, trace: Trace): Promise<boolean> {
  const { count } = await prisma.run.updateMany({
    where: { id: trace.id, trace: { not: null } },
    data: { trace: serializeTrace(trace), runningDigest: null },
  });
  return count > 0;
}
