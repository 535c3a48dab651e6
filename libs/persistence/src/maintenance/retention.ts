import type { Queryable } from "../queryable.ts";

// Small, because the embedded database serves nothing else during a statement.
const ROWS_PER_STATEMENT = 100;

const CUTOFF = "now() - make_interval(days => $2)";

/** What to delete of the calls in `old`. Each kind remembers up to which end time it has, so no call is visited twice. */
const OF_CALLS = {
  trace_days: {
    doneTo: "traces_pruned_to",
    deletions: "runs AS (UPDATE runs SET trace = NULL WHERE call_id = ANY(ARRAY(SELECT id FROM old)))",
  },
  transcript_days: {
    doneTo: "transcripts_pruned_to",
    deletions: `items AS (DELETE FROM call_items WHERE call_id = ANY(ARRAY(SELECT id FROM old))),
      turns AS (DELETE FROM turns WHERE call_id = ANY(ARRAY(SELECT id FROM old)))`,
  },
};

/** Test runs and the log of webhooks go with the traces. */
const WITH_TRACES = [
  `DELETE FROM runs WHERE id IN (
     SELECT id FROM runs WHERE call_id IS NULL AND workspace_id = $1 AND created_at < ${CUTOFF} LIMIT ${ROWS_PER_STATEMENT}) RETURNING 1`,
  `DELETE FROM webhook_deliveries WHERE ctid = ANY(ARRAY(
     SELECT ctid FROM webhook_deliveries WHERE webhook_id IN (SELECT id FROM webhooks WHERE workspace_id = $1)
       AND due_at IS NULL AND created_at < ${CUTOFF} LIMIT ${ROWS_PER_STATEMENT})) RETURNING 1`,
];

export async function applyRetention(database: Queryable): Promise<void> {
  const workspaces = await database.prisma.workspace.findMany({
    where: { OR: [{ traceDays: { not: null } }, { transcriptDays: { not: null } }] },
  });
  for (const { id, traceDays, transcriptDays } of workspaces) {
    const repeat = async (statement: string, days: number | null): Promise<void> => {
      while (days !== null && (await database.query(statement, [id, days])).length > 0);
    };
    await repeat(pruneCalls(OF_CALLS.transcript_days), transcriptDays);
    for (const statement of [pruneCalls(OF_CALLS.trace_days), ...WITH_TRACES])
      await repeat(statement, traceDays);
  }
}

function pruneCalls({ doneTo, deletions }: { doneTo: string; deletions: string }): string {
  return `
    WITH old AS (
      SELECT id, ended_at FROM calls
      WHERE workspace_id = $1 AND ended_at < ${CUTOFF} AND ended_at > (SELECT coalesce(${doneTo}, '-infinity') FROM workspaces WHERE id = $1)
      ORDER BY ended_at FETCH FIRST ${ROWS_PER_STATEMENT} ROWS WITH TIES
    ), ${deletions}
    UPDATE workspaces SET ${doneTo} = (SELECT max(ended_at) FROM old) WHERE id = $1 AND EXISTS (SELECT 1 FROM old) RETURNING 1`;
}
