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

export function searchRuns(
  database: Database,
  workspaceId: string,
  search: RunSearch,
): Promise<Page<RunSummary>> {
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
    isNarrow: search.status === "failed" || search.kind === "test",
    select(clause, values) {
      const [limit, workspace, toolId] = [0, 1, 2].map((offset) => `$${values.length + offset}`);
      // Merging each tool's newest runs needs no index of its own, which every live run would have to write.
      return database.query<RunSummary>(
        `SELECT ${RUN_SUMMARY_COLUMNS} FROM runs WHERE id IN (
           SELECT found.id FROM tools, LATERAL (
             SELECT id FROM (SELECT * FROM runs WHERE workspace_id = ${workspace} AND tool_id = tools.id) AS runs ${clause}
           ) AS found
           WHERE tools.workspace_id = ${workspace} AND tools.id = coalesce(${toolId}, tools.id)
           ORDER BY found.id DESC LIMIT ${limit}
         ) ORDER BY id DESC`,
        [...values, workspaceId, search.tool_id],
      );
    },
  });
}
