import type { Database } from "../database.ts";
import type { Queryable } from "../queryable.ts";
import { bindRows, startValues, type ColumnTypes } from "../sql/bind-rows.ts";
import type { StoredCallStatus } from "./call-record.ts";
import { IS_RUNNING, type NewRun } from "./runs.ts";

export interface RunClaim extends NewRun {
  callId: string;
  toolCallId: string;
  trigger: string;
  digest: string;
  /** How many the call had had when the tool was picked. */
  handoffs: number;
  /** A cached API key to check along the way. */
  apiKeyId: string | undefined;
  /** Fails to claim while a run with the same one is going. */
  runningDigest: string;
  /** If given, fails to claim when the call has a later one. */
  revision: number | undefined;
  mayAct: boolean;
}

/** Whether the run is ours to make, and what tells if this server's caches are current. */
export interface ClaimOutcome {
  claimed: boolean;
  keyIsValid: boolean;
  sameAgent: boolean;
  /** The run that the claim lost to, if it is still going. */
  equalRunId: string | null;
  status: StoredCallStatus;
  revision: number;
  secretsRevision: number;
}

const CLAIM_TYPES: ColumnTypes = {
  id: "text",
  workspace_id: "text",
  call_id: "text",
  tool_call_id: "text",
  tool_id: "text",
  tool_name: "text",
  tool_version: "int",
  trigger: "text",
  digest: "text",
  handoffs: "int",
  key_id: "text",
  running_digest: "text",
  known_revision: "int",
  may_act: "boolean",
};

const claimSql = (claims: string): string => `
    WITH wanted AS (
      SELECT claim.*, call.status, call.revision, call.handoffs = claim.handoffs AS same_agent,
        (SELECT secrets_revision FROM workspaces WHERE workspaces.id = claim.workspace_id) AS secrets_revision,
        claim.key_id IS NULL OR coalesce((SELECT revoked_at IS NULL FROM api_keys WHERE api_keys.id = claim.key_id), false) AS key_is_valid
      FROM ${claims} AS claim,
        LATERAL (SELECT status, revision, handoffs FROM calls WHERE calls.id = claim.call_id LIMIT 1) AS call
    ), claimed AS (
      INSERT INTO runs (id, workspace_id, call_id, tool_call_id, tool_id, tool_name, tool_version, trigger, digest, running_digest, server_id, acted_at)
      SELECT id, workspace_id, call_id, tool_call_id, tool_id, tool_name, tool_version, trigger, digest, running_digest, $1, CASE WHEN may_act THEN now() END FROM wanted
      -- Hooks still run while a call is ending.
      WHERE key_is_valid AND same_agent AND revision <= coalesce(known_revision, revision)
        AND (status IN ('pending', 'active') OR (status = 'ending' AND trigger <> 'tool_call'))
      ORDER BY call_id, tool_call_id
      ON CONFLICT DO NOTHING RETURNING id, call_id, running_digest
    )
    SELECT id, id IN (SELECT id FROM claimed) AS claimed, key_is_valid AS "keyIsValid", status, revision, secrets_revision AS "secretsRevision",
      same_agent AS "sameAgent",
      CASE WHEN id NOT IN (SELECT id FROM claimed) THEN coalesce(
        (SELECT id FROM claimed WHERE call_id = wanted.call_id AND running_digest = wanted.running_digest),
        (SELECT id FROM runs WHERE call_id = wanted.call_id AND running_digest = wanted.running_digest AND ${IS_RUNNING})
      ) END AS "equalRunId"
    FROM wanted`;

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
    claim.runningDigest,
    claim.revision,
    claim.mayAct,
  ]);
  const values = startValues(database.serverId);
  const text = claimSql(bindRows(values, CLAIM_TYPES, rows));
  const outcomes = await database.query<ClaimOutcome & { id: string }>({ name: "claim_runs", text }, values);
  const byId = new Map(outcomes.map((outcome) => [outcome.id, outcome]));
  return claims.map(({ id }) => byId.get(id) as ClaimOutcome);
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
