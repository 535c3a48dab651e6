import type { HistoryLine } from "@patchbay/definitions";
import { listEarlierLines, listSummaries, type CallRecord, type Queryable } from "@patchbay/persistence";

/** These bound the work of starting a call, however many the person has had. */
const TRANSCRIPT_LIMITS = { characters: 16_000, items: 400, calls: 50 };

/** What the call's agent is shown of the person's earlier calls, oldest first. */
export async function recallHistory(
  database: Queryable,
  call: Pick<CallRecord, "id" | "workspaceId" | "contactKey" | "assignment">,
): Promise<HistoryLine[]> {
  const { context, summary_limit } = call.assignment.agent.config.conversation;
  if (context === "none") return [];
  if (context === "summary") {
    const summaries = await listSummaries(database, call, summary_limit);
    return summaries
      .reverse()
      .map(({ summary, at }) => ({ role: "system", text: summary, at: at.toISOString() }));
  }
  let room = TRANSCRIPT_LIMITS.characters;
  const newestFirst = await listEarlierLines(database, call, TRANSCRIPT_LIMITS);
  return newestFirst.filter(({ text }) => (room -= text.length) >= 0).reverse();
}
