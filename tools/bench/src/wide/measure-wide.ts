import { alignRows, figure } from "../harness/figures.ts";
import { medianMs } from "../harness/median-ms.ts";
import { withCleanUp } from "../harness/with-clean-up.ts";
import { DATABASES, startPatchbay } from "../server/start-patchbay.ts";
import { JOBS } from "./jobs.ts";

/** Times each job at a tenth of its size and at all of it. A cost that grows with the job grows tenfold at most. */
export async function measureWide(): Promise<void> {
  for (const database of DATABASES) {
    await withCleanUp(async (onEnd) => {
      const { server } = await startPatchbay(database, onEnd);
      const rows = new Map<string, string[]>();
      for (const [job, prepare] of Object.entries(JOBS)) {
        for (const share of [0.1, 1]) {
          for (const [way, work] of Object.entries(await prepare({ server, share, onEnd }))) {
            const name = `${job}: ${way}`;
            rows.set(name, [...(rows.get(name) ?? [name]), figure(await medianMs(work))]);
          }
        }
      }
      console.log(alignRows([[database, "a tenth, ms", "all, ms"], ...rows.values()]));
    });
  }
}
