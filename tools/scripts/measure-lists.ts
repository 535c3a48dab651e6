// Times the queries behind the console's lists and charts, over HTTP, on a database with a long history.
import { rollUpRuns } from "@patchbay/persistence";
import { startTestServer } from "@patchbay/testing/test-server";
import { seedHistory } from "./lists/seed-history.ts";

const COUNT = 100_000;
const TOOLS = 20;
const TRIES = 11;

const server = await startTestServer();
try {
  const toolIds: string[] = [];
  for (let index = 0; index < TOOLS; index++) {
    toolIds.push(
      (
        await server.ok("POST", "/v1/tools", {
          name: `tool_${index}`,
          description: "A tool.",
          operations: [],
        })
      ).id,
    );
  }
  const workspaceId = (await server.ok("GET", "/v1/workspace")).id;
  await seedHistory(server, { workspaceId, agentId: "agent_1", toolIds, count: COUNT });
  await rollUpRuns(server.database);

  const { since, until } = (await server.ok("GET", "/v1/runs/stats?range=30d")).periods[3];
  const paths = [
    "calls",
    "calls?status=active",
    "calls?channel=phone",
    "calls?agent_id=agent_1&status=ended",
    "calls?contact_key=%2B15550000007",
    "contacts",
    "contacts?search=555",
    "contacts?search=0000007",
    "runs",
    "runs?status=failed",
    `runs?status=failed&since=${since}&until=${until}`,
    "runs?kind=test",
    "runs/stats?range=24h",
    "runs/stats?range=30d",
  ];
  console.log(`${COUNT.toLocaleString("en")} calls, contacts and runs. Medians of ${TRIES}.`);
  console.log("  Answer    Stall  (the longest that another query waited meanwhile)");
  for (const path of paths) {
    const tries: Timing[] = [];
    while (tries.length < TRIES) tries.push(await time(`/v1/${path}`));
    const median = (field: keyof Timing) =>
      tries
        .map((timing) => timing[field])
        .sort((a, b) => a - b)
        [TRIES >> 1]?.toFixed(0)
        .padStart(5);
    console.log(`${median("answerMs")} ms ${median("stallMs")} ms  ${path}`);
  }
} finally {
  await server.close();
}

interface Timing {
  answerMs: number;
  stallMs: number;
}

async function time(path: string): Promise<Timing> {
  const start = performance.now();
  const timing = { answerMs: 0, stallMs: 0 };
  const answered = server.ok("GET", path).finally(() => (timing.answerMs = performance.now() - start));
  while (timing.answerMs === 0) {
    const asked = performance.now();
    await server.database.query("SELECT 1");
    timing.stallMs = Math.max(timing.stallMs, performance.now() - asked);
  }
  await answered;
  return timing;
}
