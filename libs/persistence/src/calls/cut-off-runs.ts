import type { Queryable } from "../queryable.ts";
import { IS_RUNNING } from "./runs.ts";
import { isServerAlive } from "../sql/fragments.ts";

/** A run with a result is among them if its background steps were still going. */
const IS_CUT_OFF = `running_digest IS NOT NULL AND CASE WHEN ok IS NULL THEN NOT ${IS_RUNNING} ELSE NOT ${isServerAlive("runs.server_id")} END`;

export interface CutOffRun {
  id: string;
  workspaceId: string;
  callId: string;
}

/** The runs whose server died under them, and that nobody has been told of yet. */
export function findCutOffRuns(
  database: Queryable,
  holding?: { callId: string; runningDigest: string },
): Promise<CutOffRun[]> {
  const columns = `id, workspace_id AS "workspaceId", call_id AS "callId"`;
  return holding
    ? database.query(
        `SELECT ${columns} FROM runs WHERE call_id = $1 AND running_digest = $2 AND ${IS_CUT_OFF}`,
        [holding.callId, holding.runningDigest],
      )
    : database.query({
        name: "find_cut_off_runs",
        text: `SELECT ${columns} FROM runs WHERE ${IS_CUT_OFF} LIMIT 1000`,
      });
}

/** True for only one of those who ask. An equal run can then be claimed again. */
export async function releaseCutOffRun(transaction: Queryable, id: string): Promise<boolean> {
  const rows = await transaction.query(
    `UPDATE runs SET running_digest = NULL WHERE id = $1 AND ${IS_CUT_OFF} RETURNING id`,
    [id],
  );
  return rows.length > 0;
}
