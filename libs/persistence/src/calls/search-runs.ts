import type { Page, RunSearch, RunSummary } from "@patchbay/definitions";
import type { Database } from "../database.ts";
import { IS_RUNNING, RUN_SUMMARY_COLUMNS } from "./runs.ts";
import { scanPage } from "./scan-page.ts";

/** An id is made a little before its row's time, and by another clock. A test run's is made before it runs. */
const ID_SLACK_MS = 10 * 60_000;

/** An id starts with its time, so a span of time is a range of the index. */
function idNear(instant: string | undefined, slackMs: number): string | undefined {
  return (
    instant &&
    `run_${Math.max(0, Date.parse(instant) + slackMs)
      .toString(16)
      .padStart(12, "0")}`
  );
}

/** As `runs_duration_idx` has it. Each band is 28% longer than the last. */
const bandOf = (duration: string): string => `floor(4 * ln(${duration} + 1))`;

/**
 * Where a tool's runs are read from, in the order of their ids: one stretch of an index, or one
 * for each band of durations from that of `least` up to its slowest run's.
 */
function sourceOf(least: string | undefined): { join: string; where: string } {
  if (least === undefined)
    return { join: "", where: "workspace_id = tools.workspace_id AND tool_id = tools.id" };
  const finished = "tool_id = tools.id AND duration_ms IS NOT NULL";
  const slowest = `SELECT max(${bandOf("duration_ms")}) FROM runs WHERE ${finished}`;
  return {
    join: `generate_series(${bandOf(`${least}::float8`)}::int, (${slowest})::int) AS band,`,
    where: `${finished} AND ${bandOf("duration_ms")} = band`,
  };
}

export function searchRuns(
  database: Database,
  workspaceId: string,
  search: RunSearch,
): Promise<Page<RunSummary>> {
  const hasOwnIndex = search.status === "failed" || search.kind === "test";
  const byDuration = !hasOwnIndex && search.min_duration_ms !== undefined;
  return scanPage(database, search, {
    table: "runs",
    indexed: {
      "id > ?": idNear(search.since, -ID_SLACK_MS),
      "id <= ?": idNear(search.until, ID_SLACK_MS),
    },
    unindexed: {
      [`(ok IS TRUE) = ? AND NOT ${IS_RUNNING}`]: search.status && search.status === "ok",
      "(trigger = 'test') = ?": search.kind && search.kind === "test",
      "duration_ms >= ?": search.min_duration_ms,
      "created_at >= ?": search.since && new Date(search.since),
      "created_at < ?": search.until && new Date(search.until),
    },
    isNarrow: hasOwnIndex || byDuration,
    select(clause, values) {
      const limit = `$${values.length}`;
      const bind = (value: unknown): string => `$${values.push(value)}`;
      const source = sourceOf(byDuration ? bind(search.min_duration_ms) : undefined);
      // Merging each tool's newest runs needs no index by workspace, which every live run would have to write.
      return database.query<RunSummary>(
        `SELECT ${RUN_SUMMARY_COLUMNS} FROM runs WHERE id IN (
           SELECT found.id FROM tools, ${source.join} LATERAL (
             SELECT id FROM (SELECT * FROM runs WHERE ${source.where}) AS runs ${clause}
           ) AS found
           WHERE tools.workspace_id = ${bind(workspaceId)} AND tools.id = coalesce(${bind(search.tool_id)}, tools.id)
           ORDER BY found.id DESC LIMIT ${limit}
         ) ORDER BY id DESC`,
        values,
      );
    },
  });
}
