import { alignRows, figure } from "../harness/figures.ts";
import { medianMs } from "../harness/median-ms.ts";
import { timeWithStall } from "../harness/time-with-stall.ts";
import { withCleanUp } from "../harness/with-clean-up.ts";
import { DATABASES, startPatchbay, type DatabaseKind } from "../server/start-patchbay.ts";
import type { Jobs } from "./jobs/job.ts";
import { openConsole } from "./open-console.ts";

/** Times each job at a tenth of its size and at all of it. A cost that grows with the job grows tenfold at most. */
export async function measureWide(jobs: Jobs): Promise<void> {
  console.log("A stall is the longest that another request waited meanwhile.");
  for (const database of DATABASES) {
    const rows = [[database, "a tenth, ms", "all, ms", "stall ms"]];
    for (const [job, prepare] of Object.entries(jobs)) {
      const [tenth, all] = [await timeWays(database, prepare, 0.1), await timeWays(database, prepare, 1)];
      for (const [way, figures] of all)
        rows.push([`${job}: ${way}`, ...[...(tenth.get(way) ?? []), ...figures].map(figure)]);
    }
    console.log(alignRows(rows));
  }
}

/** On a server of its own, so that no job finds what another has left. */
function timeWays(
  database: DatabaseKind,
  prepare: Jobs[string],
  share: number,
): Promise<Map<string, number[]>> {
  return withCleanUp(async (onEnd) => {
    const { server } = await startPatchbay(database, onEnd);
    // The link is printed just after the line that says that the server is ready.
    await server.ok("GET", "/healthz");
    const browser = await openConsole(/http:\S+\/setup#\w+/.exec(server.output)?.[0] ?? "", onEnd);
    const figures = new Map<string, number[]>();
    for (const [way, work] of Object.entries(await prepare({ server, browser, share, onEnd }))) {
      await browser.leave();
      const probe = () => server.ok("GET", "/healthz");
      figures.set(way, share === 1 ? await timeWithStall(work, probe) : [await medianMs(work)]);
    }
    return figures;
  });
}
