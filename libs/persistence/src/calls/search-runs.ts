import { toPage, type Page, type RunSearch, type RunSummary } from "@patchbay/definitions";
import type { Queryable } from "../database.ts";
import { IS_RUNNING, RUN_SUMMARY_COLUMNS } from "./runs.ts";
import { pageClause } from "./sql.ts";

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

export async function searchRuns(
  database: Queryable,
  workspaceId: string,
  search: RunSearch,
): Promise<Page<RunSummary>> {
  const [clause, values] = pageClause(
    {
      "workspace_id = ? AND tool_id = tool.key": workspaceId,
      [`(ok IS TRUE) = ? AND NOT ${IS_RUNNING}`]: search.status && search.status === "ok",
      "(trigger = 'test') = ?": search.kind && search.kind === "test",
      "duration_ms >= ?": search.min_duration_ms,
      "created_at >= ?": search.since && new Date(search.since),
      "created_at < ?": search.until && new Date(search.until),
      "id > ?": idNear(search.since, -ID_SLACK_MS),
      "id <= ?": idNear(search.until, ID_SLACK_MS),
    },
    search,
  );
  const toolId = `$${values.length + 1}::text`;
  // Merging each tool's newest runs needs no index of its own, which every live run would have to write.
  const rows = await database.query<RunSummary>(
    `SELECT ${RUN_SUMMARY_COLUMNS} FROM runs WHERE id IN (
       SELECT found.id FROM (SELECT id AS key FROM tools WHERE workspace_id = $1 AND id = coalesce(${toolId}, id)) AS tool,
         LATERAL (SELECT id FROM runs ${clause}) AS found
       ORDER BY found.id DESC LIMIT $${values.length}
     ) ORDER BY id DESC`,
    [...values, search.tool_id],
  );
  return toPage(rows, search.limit, ({ id }) => id);
}
