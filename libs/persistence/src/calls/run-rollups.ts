import { LATENCY_BAND_RATIO, type RunStats } from "@patchbay/definitions";
import type { Database } from "../database.ts";
import type { Queryable } from "../queryable.ts";
import { IS_RUNNING } from "./runs.ts";

/** The setting with the id of the last run that is counted in the rollups. */
const MARK = "rolled_up_to";
// Small, because the embedded database serves nothing else meanwhile.
const RUNS_PER_TRANSACTION = 1000;
/** How many runs past the mark a reader looks at. Any more show once they are rolled up. */
const MAX_TAIL = 3000;
/** For a run that was cut off, and so has no duration. */
export const NO_BAND = -1000;

const BAND = `CASE WHEN duration_ms IS NULL THEN ${NO_BAND} ELSE floor(ln(greatest(duration_ms, 0.01)) / ln(${LATENCY_BAND_RATIO}::float8))::int END`;

// Stops at the first run that may still change. Ids are made before they are stored, so a recent one may have a gap before it.
const ROLL_UP = `
  WITH next AS (
    SELECT id, workspace_id, tool_id, trigger, ok, duration_ms, created_at,
      created_at > now() - interval '1 minute' OR ${IS_RUNNING} AS unsettled
    FROM runs WHERE id > $1 ORDER BY id LIMIT ${RUNS_PER_TRANSACTION}
  ), settled AS (
    SELECT * FROM next WHERE coalesce(id < (SELECT min(id) FROM next WHERE unsettled), true)
  ), counted AS (
    INSERT INTO run_rollups AS rollup (workspace_id, grain, starts_at, tool_id, band, runs, failures)
    SELECT workspace_id, grain, date_trunc(grain, created_at, 'UTC'), tool_id, ${BAND}, count(*), count(*) FILTER (WHERE ok IS NOT TRUE)
    FROM settled, unnest(ARRAY['hour', 'day']) AS grain WHERE trigger <> 'test' GROUP BY 1, 2, 3, 4, 5
    ON CONFLICT (workspace_id, grain, starts_at, tool_id, band)
    DO UPDATE SET runs = rollup.runs + excluded.runs, failures = rollup.failures + excluded.failures
  )
  UPDATE settings SET value = (SELECT max(id) FROM settled) WHERE name = '${MARK}' AND EXISTS (SELECT FROM settled)
  RETURNING (SELECT count(*) FROM settled) = ${RUNS_PER_TRANSACTION} AS more`;

/** Counts each finished live run into the rollups, once, even if servers do this together. */
export async function rollUpRuns(database: Database): Promise<void> {
  await database.query(`INSERT INTO settings (name, value) VALUES ('${MARK}', '') ON CONFLICT DO NOTHING`);
  for (let more = true; more;) {
    more = await database.transaction(async (transaction) => {
      const [mark] = await transaction.query<{ value: string }>(
        `SELECT value FROM settings WHERE name = '${MARK}' FOR UPDATE`,
      );
      const [moved] = await transaction.query<{ more: boolean }>(ROLL_UP, [mark?.value]);
      return moved?.more ?? false;
    });
  }
  await database.query(
    `DELETE FROM run_rollups WHERE workspace_id = ANY(ARRAY(SELECT id FROM workspaces)) AND grain = 'hour' AND starts_at < now() - interval '2 days'`,
  );
}

/** The runs in one band, of either one period or one tool. */
export interface BandCount {
  startsAt: Date | null;
  toolId: string | null;
  band: number;
  runs: number;
  failures: number;
}

/** One statement, so that a run is seen either in the rollups or past the mark, never in both. */
export function countRunsByBand(
  database: Queryable,
  workspaceId: string,
  { grain, since, toolId }: { grain: "hour" | "day"; since: Date; toolId: string | undefined },
): Promise<BandCount[]> {
  return database.query(
    `WITH tail AS (
       SELECT workspace_id, tool_id, trigger, ok, duration_ms, created_at, server_id FROM runs
       WHERE id > coalesce((SELECT value FROM settings WHERE name = '${MARK}'), '') ORDER BY id LIMIT ${MAX_TAIL}
     ), counts AS (
       SELECT starts_at, tool_id, band, runs, failures FROM run_rollups WHERE workspace_id = $1 AND grain = $2 AND starts_at >= $3
       UNION ALL
       SELECT date_trunc($2, created_at, 'UTC'), tool_id, ${BAND}, 1, (ok IS NOT TRUE)::int FROM tail AS runs
       WHERE workspace_id = $1 AND created_at >= $3 AND trigger <> 'test' AND NOT ${IS_RUNNING}
     ), sums AS (
       SELECT starts_at, tool_id, band, sum(runs)::float8 AS runs, sum(failures)::float8 AS failures FROM counts
       WHERE $4::text IS NULL OR tool_id = $4 GROUP BY GROUPING SETS ((starts_at, band), (tool_id, band))
     )
     SELECT starts_at AS "startsAt", tool_id AS "toolId", band, runs, failures FROM sums ORDER BY band`,
    [workspaceId, grain, since, toolId],
  );
}

type ToolName = Pick<RunStats["tools"][number], "id" | "kind" | "name" | "run_name">;

/** What runs were counted under: a tool or, for a handoff, its target. */
export function nameCountedTools(
  database: Queryable,
  workspaceId: string,
  ids: string[],
): Promise<ToolName[]> {
  // A range of tools, so that only the index by tool has this order and the planner cannot walk the ids of all runs.
  const newest = `SELECT tool_name FROM runs WHERE workspace_id = $1 AND tool_id <= counted.id ORDER BY tool_id DESC, id DESC LIMIT 1`;
  return database.query(
    `SELECT id, CASE WHEN tools.id IS NULL THEN 'handoff' ELSE 'tool' END AS kind,
       coalesce(tools.name, agents.name) AS name, coalesce((${newest}), '') AS run_name
     FROM unnest($2::text[]) AS counted(id) LEFT JOIN tools USING (id) LEFT JOIN agents USING (id)
     WHERE $1 = coalesce(tools.workspace_id, agents.workspace_id)`,
    [workspaceId, ids],
  );
}
