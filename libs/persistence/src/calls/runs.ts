import {
  MAX_RUN_SECONDS,
  toPage,
  type Page,
  type RunFilter,
  type RunSummary,
  type Trace,
} from "@patchbay/definitions";
import type { Database, Queryable } from "../database.ts";
import type { StoredCallStatus } from "./call-record.ts";
import { columns, isoTime, isServerAlive, pageClause } from "./sql.ts";

// A run that hands over also runs two hooks. The age covers a live server that lost its result.
export const IS_RUNNING = `(runs.ok IS NULL AND runs.created_at > now() - interval '${MAX_RUN_SECONDS * 4} seconds' AND ${isServerAlive("runs.server_id")})`;

export interface NewRun {
  id: string;
  workspaceId: string;
  toolId: string;
  toolName: string;
  toolVersion: number | null;
}

export interface RunClaim extends NewRun {
  callId: string;
  toolCallId: string;
  trigger: string;
  digest: string;
  /** How many the call had had when the tool was picked. */
  handoffs: number;
  /** A cached API key to check along the way. */
  apiKeyId: string | undefined;
  /** Fails to claim while a run with the same digest is going. */
  isExclusive: boolean;
}

/** Whether the run is ours to make, and what tells if this server's caches are current. */
export interface ClaimOutcome {
  claimed: boolean;
  keyIsValid: boolean;
  sameAgent: boolean;
  /** The run that an exclusive claim lost to, if it is still going. */
  twinId: string | null;
  status: StoredCallStatus;
  revision: number;
  secretsRevision: number;
}

const CLAIM_RUNS = {
  name: "claim_runs",
  text: `
    WITH wanted AS (
      SELECT claim.*, call.status, call.revision, call.handoffs = claim.handoffs AS same_agent,
        (SELECT secrets_revision FROM workspaces WHERE workspaces.id = claim.workspace_id) AS secrets_revision,
        claim.key_id IS NULL OR coalesce((SELECT revoked_at IS NULL FROM api_keys WHERE api_keys.id = claim.key_id), false) AS key_is_valid
      FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::int[], $8::text[], $9::text[], $10::int[], $11::text[], $12::text[])
        AS claim(id, workspace_id, call_id, tool_call_id, tool_id, tool_name, tool_version, trigger, digest, handoffs, key_id, running_digest),
        LATERAL (SELECT status, revision, handoffs FROM calls WHERE calls.id = claim.call_id LIMIT 1) AS call
    ), claimed AS (
      INSERT INTO runs (id, workspace_id, call_id, tool_call_id, tool_id, tool_name, tool_version, trigger, digest, running_digest, server_id)
      SELECT id, workspace_id, call_id, tool_call_id, tool_id, tool_name, tool_version, trigger, digest, running_digest, $13 FROM wanted
      -- Hooks still run while a call is ending.
      WHERE key_is_valid AND same_agent AND (status IN ('pending', 'active') OR (status = 'ending' AND trigger <> 'tool_call'))
      ORDER BY call_id, tool_call_id
      ON CONFLICT DO NOTHING RETURNING id, call_id, running_digest
    )
    SELECT id, id IN (SELECT id FROM claimed) AS claimed, key_is_valid AS "keyIsValid", status, revision, secrets_revision AS "secretsRevision",
      same_agent AS "sameAgent",
      CASE WHEN id NOT IN (SELECT id FROM claimed) THEN coalesce(
        (SELECT id FROM claimed WHERE call_id = wanted.call_id AND running_digest = wanted.running_digest),
        (SELECT id FROM runs WHERE call_id = wanted.call_id AND running_digest = wanted.running_digest AND ${IS_RUNNING})
      ) END AS "twinId"
    FROM wanted`,
};

/** Records runs before they send anything. A `toolCallId` can be claimed once in its call. */
export async function claimRuns(database: Database, claims: RunClaim[]): Promise<ClaimOutcome[]> {
  const rows = claims.map((claim) => [
    claim.id,
    claim.workspaceId,
    claim.callId,
    claim.toolCallId,
    claim.toolId,
    claim.toolName,
    claim.toolVersion,
    claim.trigger,
    claim.digest,
    claim.handoffs,
    claim.apiKeyId,
    claim.isExclusive ? claim.digest : null,
  ]);
  const outcomes = await database.query<ClaimOutcome & { id: string }>(CLAIM_RUNS, [
    ...columns(rows, 12),
    database.serverId,
  ]);
  const byId = new Map(outcomes.map((outcome) => [outcome.id, outcome]));
  return claims.map(({ id }) => byId.get(id) as ClaimOutcome);
}

/** Lets a run with these arguments be claimed again, if the one that holds their place was cut off. */
export async function releaseCutOffTwin(
  database: Queryable,
  { callId, digest }: Pick<RunClaim, "callId" | "digest">,
): Promise<void> {
  await database.query(
    `UPDATE runs SET running_digest = NULL WHERE call_id = $1 AND running_digest = $2 AND NOT ${IS_RUNNING}`,
    [callId, digest],
  );
}

/** For a run that is known to have sent nothing. */
export async function unclaimRun(database: Queryable, id: string): Promise<void> {
  await database.query("DELETE FROM runs WHERE id = $1 AND ok IS NULL", [id]);
}

/** What a claim would tell of a cached key, for an answer that needs no claim. */
export async function isKeyValid(database: Queryable, apiKeyId: string | undefined): Promise<boolean> {
  if (apiKeyId === undefined) return true;
  return (
    (await database.query("SELECT 1 FROM api_keys WHERE id = $1 AND revoked_at IS NULL", [apiKeyId])).length >
    0
  );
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

/**
 * Makes `runId` the run that answers for a `once` tool's inputs, if none does or `replacing` does.
 * Returns the one that does now.
 */
export async function claimOnce(
  database: Queryable,
  claim: { callId: string; digest: string; runId: string; replacing?: string | undefined },
): Promise<string> {
  const [holder] = await database.query<{ run_id: string }>(
    {
      name: "claim_once",
      text: `
        INSERT INTO once_claims (call_id, digest, run_id) VALUES ($1, $2, $3)
        ON CONFLICT (call_id, digest) DO UPDATE SET run_id = CASE WHEN once_claims.run_id = $4 THEN $3 ELSE once_claims.run_id END
        RETURNING run_id`,
    },
    [claim.callId, claim.digest, claim.runId, claim.replacing],
  );
  return holder?.run_id ?? claim.runId;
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
