import { toPage, type Call, type CallFilter, type CallSummary, type Page } from "@patchbay/definitions";
import type { Queryable } from "../queryable.ts";
import { isoTime, isServerAlive, pageClause } from "../sql/fragments.ts";
import { startedWithin } from "./started-within.ts";

const SUMMARY_COLUMNS = `
  id, channel, CASE status WHEN 'ending' THEN 'active' ELSE status END AS status,
  CASE status WHEN 'ended' THEN close_reason END AS close_reason, contact_key, agent_id, agent_version,
  ARRAY(SELECT agent_id FROM call_handoffs WHERE call_id = calls.id ORDER BY agent_id) AS handed_to,
  model_failed, summary, ${isoTime("created_at")}, ${isoTime("ended_at")}`;

type CallDetails = CallSummary & Pick<Call, "evicted_keys" | "turn_running">;

/** For a call that is known to exist. */
export async function readCallDetails(database: Queryable, id: string): Promise<CallDetails> {
  const [call] = await database.query<CallDetails>(
    {
      name: "read_call_details",
      text: `
        SELECT ${SUMMARY_COLUMNS}, coalesce(evicted_keys, '[]') AS evicted_keys,
          EXISTS (SELECT FROM turns WHERE running_in = $1 AND ${isServerAlive("turns.server_id")}) AS turn_running
        FROM calls WHERE id = $1`,
    },
    [id],
  );
  return call as CallDetails;
}

export async function listCalls(
  database: Queryable,
  workspaceId: string,
  filter: CallFilter,
): Promise<Page<CallSummary>> {
  const { status, agent_id } = filter;
  const started = startedWithin("call", filter);
  const [clause, values] = pageClause(
    {
      "workspace_id = ?": workspaceId,
      "contact_key = ?": filter.contact_key,
      "channel = ?": filter.channel,
      [status === "active" ? "status IN (?, 'ending')" : "status = ?"]: status,
      "model_failed = ?": filter.model_failed,
      ...started.nearby,
      ...started.exactly,
    },
    filter,
  );
  const limit = `$${values.length}`;
  const sources = agent_id === undefined ? ["calls"] : heldBy(`$${values.push(agent_id)}`);
  const ids = sources.map((source) => `(SELECT id FROM ${source} ${clause})`).join(" UNION ");
  const rows = await database.query<CallSummary>(
    `SELECT ${SUMMARY_COLUMNS} FROM calls WHERE id = ANY(ARRAY(${ids})) ORDER BY id DESC LIMIT ${limit}`,
    values,
  );
  return toPage(rows, filter.limit, ({ id }) => id);
}

/** The calls that started with an agent, and those that were handed to it. Each is in the order of an index. */
function heldBy(agentId: string): string[] {
  return [
    `(SELECT * FROM calls WHERE agent_id = ${agentId}) AS calls`,
    `(SELECT call_id AS id FROM call_handoffs WHERE agent_id = ${agentId}) AS handed JOIN calls USING (id)`,
  ];
}

export async function markModelFailed({ prisma }: Queryable, id: string): Promise<void> {
  await prisma.call.updateMany({ where: { id, modelFailed: false }, data: { modelFailed: true } });
}

/** The calls in which a model failed, by when they started. */
export function countModelFailures(
  database: Queryable,
  workspaceId: string,
  { grain, since }: { grain: "hour" | "day"; since: Date },
): Promise<{ startsAt: Date; calls: number }[]> {
  return database.query(
    `SELECT date_trunc($2, created_at, 'UTC') AS "startsAt", count(*)::int AS calls FROM calls
     WHERE workspace_id = $1 AND model_failed AND created_at >= $3 GROUP BY 1`,
    [workspaceId, grain, since],
  );
}
