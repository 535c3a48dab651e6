import type { CallStats, Span, StatsRange } from "@patchbay/definitions";
import { countModelFailures } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { countsWithin, divideRange } from "./divide-range.ts";

export async function getCallStats(
  { database }: CallsContext,
  workspaceId: string,
  range: StatsRange,
): Promise<CallStats> {
  const { grain, total, periods } = divideRange(range);
  const counts = await countModelFailures(database, workspaceId, { grain, since: new Date(total.since) });
  const toPeriod = (span: Span): CallStats["total"] => ({
    ...span,
    model_failures: countsWithin(span, counts).reduce((sum, { calls }) => sum + calls, 0),
  });
  return { total: toPeriod(total), periods: periods.map(toPeriod) };
}
