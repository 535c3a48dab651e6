import type { Queryable } from "../queryable.ts";
import { IS_RUNNING } from "./runs.ts";

/** The hook that runs on every message is left out: it keeps a log, and would stand between any two runs. */
const ACTS_IN_CALL =
  "runs.call_id = $1 AND runs.id <> $2 AND acted_at IS NOT NULL AND trigger <> 'on_user_turn_completed'";

/** A run in its call. */
export interface RunReference {
  callId: string;
  runId: string;
}

export interface MarkHolder {
  runId: string;
  /** All that it holds. */
  marks: string[];
  isRunning: boolean;
  serverId: string;
  /** Of its tool and arguments. */
  digest: string;
}

/** The other runs that hold any of these marks, newest first. Lock the call first, to act on the answer. */
export function findMarkHolders(
  database: Queryable,
  { callId, runId }: RunReference,
  marks: string[],
): Promise<MarkHolder[]> {
  return database.query(
    {
      name: "find_mark_holders",
      text: `
        SELECT id AS "runId", ${IS_RUNNING} AS "isRunning", server_id AS "serverId", digest,
          ARRAY(SELECT mark FROM run_marks WHERE call_id = $1 AND run_id = runs.id) AS marks
        FROM runs WHERE id <> $2 AND id = ANY(ARRAY(SELECT run_id FROM run_marks WHERE call_id = $1 AND mark = ANY($3)))
          -- One that was cut off before it could act holds nothing.
          AND (ok IS NOT NULL OR acted_at IS NOT NULL OR ${IS_RUNNING})
        ORDER BY id DESC`,
    },
    [callId, runId, marks],
  );
}

/** Whether another run got this mark before this one began, and nothing has acted since. */
export async function wasJustMarked(
  database: Queryable,
  { callId, runId }: RunReference,
  mark: string,
): Promise<boolean> {
  const rows = await database.query(
    `SELECT 1 FROM run_marks WHERE call_id = $1 AND mark = $3 AND run_id <> $2 AND taken_at < (SELECT created_at FROM runs WHERE id = $2)
       AND NOT EXISTS (SELECT 1 FROM runs WHERE ${ACTS_IN_CALL} AND acted_at > taken_at)`,
    [callId, runId, mark],
  );
  return rows.length > 0;
}

/** Gives a run these marks, whoever had them, and takes `released` from it. An erased call gets none. */
export async function setMarks(
  database: Queryable,
  { callId, runId }: RunReference,
  { taken, released = [] }: { taken: string[]; released?: string[] },
): Promise<void> {
  await database.query(
    {
      name: "set_marks",
      text: `
        WITH call AS (SELECT id FROM calls WHERE id = $1 AND contact_key IS NOT NULL FOR NO KEY UPDATE),
          released AS (DELETE FROM run_marks WHERE call_id = (SELECT id FROM call) AND mark = ANY($4) AND run_id = $2)
        INSERT INTO run_marks (call_id, mark, run_id) SELECT DISTINCT call.id, mark, $2 FROM call, unnest($3::text[]) AS mark
        ON CONFLICT (call_id, mark) DO UPDATE SET run_id = $2, taken_at = now()`,
    },
    [callId, runId, taken, released],
  );
}

/** From now on the run may change something. */
export async function noteActing(database: Queryable, runId: string): Promise<void> {
  await database.query({ name: "note_acting", text: "UPDATE runs SET acted_at = now() WHERE id = $1" }, [
    runId,
  ]);
}

/** The tools that have, or may have, changed something since this run began. */
export async function listToolsActingSince(
  database: Queryable,
  { callId, runId }: RunReference,
  exceptId: string,
): Promise<string[]> {
  const rows = await database.query<{ tool_name: string }>(
    `SELECT tool_name FROM runs
     WHERE ${ACTS_IN_CALL} AND id <> $3
       AND (acted_at > (SELECT created_at FROM runs WHERE id = $2) OR ${IS_RUNNING})
     GROUP BY tool_name ORDER BY max(acted_at)`,
    [callId, runId, exceptId],
  );
  return rows.map(({ tool_name }) => tool_name);
}
