// Times the queries behind the console's lists and charts, over HTTP, on a database with a long history.
import { rollUpRuns } from "@patchbay/persistence";
import { say } from "@patchbay/testing/operations";
import { startTestServer, type TestServer } from "@patchbay/testing/test-server";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { startPostgres } from "../../../scripts/start-postgres.mjs";
import { alignRows, figure } from "../harness/figures.ts";
import { medianMs } from "../harness/median-ms.ts";
import { timeWithStall } from "../harness/time-with-stall.ts";
import { withCleanUp } from "../harness/with-clean-up.ts";
import { DATABASES } from "../server/start-patchbay.ts";
import { openConsole } from "./open-console.ts";
import { seedHistory } from "./seed-history.ts";

const COUNT = 100_000;
const TOOLS = 20;
/** With a text that shows once the data has. The first page has none, and gives what a load costs in itself. */
const PAGES = {
  "/webhooks": "No webhooks",
  "/": "By tool",
  "/calls": "+15550099990",
  "/contacts": "+15550099990",
  "/runs": "OK",
};

export async function measureLists({ runsPerCall }: { runsPerCall: number }): Promise<void> {
  console.log(`${COUNT} calls and contacts, and ${COUNT * runsPerCall} runs`);
  console.log("A stall is the longest that another query waited meanwhile.");
  for (const database of DATABASES) {
    await withCleanUp(async (onEnd) => {
      const postgres = database === "PostgreSQL" ? await startPostgres({ durable: true }) : undefined;
      if (postgres) onEnd(() => postgres.stop());
      const server = await startTestServer(postgres && { database: { url: postgres.url } });
      onEnd(() => server.close());
      const rows = [[database, "answer ms", "stall ms"]];
      const probe = () => server.database.query("SELECT 1");
      for (const [name, path] of Object.entries(await fill(server, runsPerCall)))
        rows.push([name, ...(await timeWithStall(() => server.ok("GET", `/v1/${path}`), probe)).map(figure)]);
      const browser = await openConsole(
        (await server.services.accounts.owner.createSetupLink(server.url)) ?? "",
        onEnd,
      );
      for (const [path, text] of Object.entries(PAGES))
        rows.push([`Console: ${path}`, figure(await medianMs(() => browser.show(path, text))), ""]);
      console.log(alignRows(rows));
    });
  }
}

/** Gives what to ask for. */
async function fill(server: TestServer, runsPerCall: number): Promise<Record<string, string>> {
  const workspace = new TestWorkspace(server);
  const toolIds: string[] = [];
  while (toolIds.length < TOOLS) toolIds.push((await workspace.tool([say("A line. ".repeat(25))])).id);
  const rare = await workspace.tool([say("Once.")]);
  const [agentId, targetId] = [await workspace.agent({ tools: [rare.ref] }), await workspace.agent()];
  const first = await workspace.call(agentId);
  await first.run(rare);
  await first.end();
  const trace = await server.ok("POST", `/v1/tools/${toolIds[0]}/run`, {});
  const workspaceId = (await server.ok("GET", "/v1/workspace")).id;
  await seedHistory(server, { workspaceId, agentId, targetId, toolIds, count: COUNT, runsPerCall, trace });
  await rollUpRuns(server.database);
  // Over a month, each database would have done this by itself.
  await server.database.query("VACUUM ANALYZE");

  const { since, until } = (await server.ok("GET", "/v1/runs/stats?range=30d")).periods[3];
  const [call] = (await server.ok("GET", "/v1/calls?contact_key=%2B15550000007")).items;
  return {
    Calls: "calls",
    "Calls that are active": "calls?status=active",
    "Calls by a channel that none has": "calls?channel=phone",
    "Calls by agent and status": `calls?agent_id=${agentId}&status=ended`,
    "Calls that were handed to an agent": `calls?agent_id=${targetId}`,
    "Calls in which a model failed": "calls?model_failed=true",
    "Calls of one day": `calls?since=${since}&until=${until}`,
    "Calls of a contact": "calls?contact_key=%2B15550000007",
    "One call with its runs": `calls/${call.id}`,
    Contacts: "contacts",
    "Contacts that are not anonymous": "contacts?anonymous=false",
    "Contacts that are anonymous, of which there is one": "contacts?anonymous=true",
    "Contacts by a search that all match": "contacts?search=555",
    "Contacts by a search that one matches": "contacts?search=0000007",
    Runs: "runs",
    "Runs that failed": "runs?status=failed",
    "Runs that succeeded": "runs?status=ok",
    "Runs of a contact": "runs?contact_key=%2B15550000007",
    "Failed runs of a tool that never fails": `tools/${toolIds[0]}/runs?status=failed`,
    "Successful runs of a tool that ran once": `runs?tool_id=${rare.id}&status=ok`,
    "Runs that failed on one day": `runs?status=failed&since=${since}&until=${until}`,
    "Test runs, of which there is one": "runs?kind=test",
    "Runs of a duration that none has": "runs?min_duration_ms=60000",
    "Runs of a duration that few have": "runs?min_duration_ms=750",
    "Runs of a duration that all have": "runs?min_duration_ms=1&status=ok",
    "The slowest live runs of one day": `runs?min_duration_ms=330&kind=live&since=${since}&until=${until}`,
    "Charts of 24 hours": "runs/stats?range=24h",
    "Charts of 30 days": "runs/stats?range=30d",
    "Chart of model failures in 30 days": "calls/stats?range=30d",
  };
}
