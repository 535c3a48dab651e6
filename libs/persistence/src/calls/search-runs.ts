import type { Page, RunSearch, RunSummary } from "@patchbay/definitions";
import type { Database } from "../database.ts";
import { IS_RUNNING, RUN_SUMMARY_COLUMNS } from "./runs.ts";
import { scanPage } from "./scan-page.ts";
import { startedWithin } from "./started-within.ts";

/** As `runs_not_ok_idx` has it. A run that was cut off enters it once it is reported. */
const IS_KNOWN_NOT_OK = "(ok IS FALSE OR (ok IS NULL AND running_digest IS NULL))";

/** As `runs_duration_idx` has it. Each band is 28% longer than the last. */
const bandOf = (duration: string): string => `floor(4 * ln(${duration} + 1))`;

/** A query's parts, as SQL. */
interface Parts {
  /** The filter, the order and the limit. */
  clause: string;
  workspaceId: string;
  /** Null for all tools. */
  toolId: string;
  bind: (value: unknown) => string;
}

export function searchRuns(
  database: Database,
  workspaceId: string,
  search: RunSearch,
): Promise<Page<RunSummary>> {
  const { status, kind, tool_id, contact_key, min_duration_ms } = search;
  const started = startedWithin("run", search);
  return scanPage(database, search, {
    table: "runs",
    scope: { "workspace_id = ?": workspaceId, "tool_id = ?": tool_id },
    indexed: started.nearby,
    unindexed: {
      "(ok IS TRUE) = ?": status && { ok: true, failed: false, finished: undefined }[status],
      [`${IS_RUNNING} = ?`]: status && false,
      "(trigger = 'test') = ?": kind && kind === "test",
      "duration_ms >= ?": min_duration_ms,
      ...started.exactly,
    },
    isNarrow: status === "failed" || kind === "test" || (contact_key ?? min_duration_ms) !== undefined,
    select(clause, values) {
      const limit = `$${values.length}`;
      const bind = (value: unknown): string => `$${values.push(value)}`;
      const parts = { clause, bind, workspaceId: bind(workspaceId), toolId: bind(tool_id) };
      return database.query<RunSummary>(
        `SELECT ${RUN_SUMMARY_COLUMNS} FROM runs
         WHERE id = ANY(ARRAY(${findIds(search, parts)} ORDER BY id DESC LIMIT ${limit})) ORDER BY id DESC`,
        values,
      );
    },
  });
}

/** Reads from whichever index holds the least beside what is wanted. */
function findIds(search: RunSearch, parts: Parts): string {
  const { workspaceId, bind } = parts;
  if (search.contact_key !== undefined) {
    const isTheirs = `workspace_id = ${workspaceId} AND contact_key = ${bind(search.contact_key)}`;
    const inTheirCalls = `call_id = ANY(ARRAY(SELECT id FROM calls WHERE ${isTheirs}))`;
    return `${amongFew(inTheirCalls, parts)} UNION ${amongFew(isTheirs, parts)}`;
  }
  const ofTool = `workspace_id = ${workspaceId} AND tool_id = tool.id`;
  if (search.status === "failed") {
    const reported = ofEachTool({ where: `${ofTool} AND ${IS_KNOWN_NOT_OK}` }, parts);
    return `${reported} UNION ${amongFew("running_digest IS NOT NULL", parts)}`;
  }
  if (search.kind === "test" || search.min_duration_ms === undefined)
    return ofEachTool({ where: ofTool }, parts);

  // One stretch of the index for each band, from that of the least duration up to that of the tool's slowest run.
  const finished = "tool_id = tool.id AND duration_ms IS NOT NULL";
  const least = bandOf(`${bind(search.min_duration_ms)}::float8`);
  const slowest = `SELECT max(${bandOf("duration_ms")}) FROM runs WHERE ${finished}`;
  const join = `generate_series(${least}::int, (${slowest})::int) AS band,`;
  return ofEachTool({ join, where: `${finished} AND ${bandOf("duration_ms")} = band` }, parts);
}

/** `OFFSET 0` keeps the planner from walking the ids of all runs to find these. */
function amongFew(where: string, { clause, workspaceId, toolId }: Parts): string {
  return `(SELECT id FROM (
    SELECT * FROM (SELECT * FROM runs WHERE ${where} OFFSET 0) AS few
    WHERE workspace_id = ${workspaceId} AND tool_id = coalesce(${toolId}, tool_id)
  ) AS runs ${clause})`;
}

/** Merging each tool's newest runs needs no index by workspace, which every live run would have to write. */
function ofEachTool(
  { join = "", where }: { join?: string; where: string },
  { clause, workspaceId, toolId }: Parts,
): string {
  // A handoff's runs are stored under the id of its target. Deleted tools and agents keep their rows.
  return `(SELECT found.id FROM (
      SELECT id, workspace_id FROM tools UNION ALL SELECT id, workspace_id FROM agents
    ) AS tool, ${join} LATERAL (SELECT id FROM (SELECT * FROM runs WHERE ${where}) AS runs ${clause}) AS found
    WHERE tool.workspace_id = ${workspaceId} AND tool.id = coalesce(${toolId}, tool.id))`;
}
