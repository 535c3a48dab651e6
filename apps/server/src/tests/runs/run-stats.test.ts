import { rollUpRuns } from "@patchbay/persistence";
import { startTestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, expect, test } from "vitest";

const HOUR = 3_600_000;
let server, workspaceId, busy, quiet;

/** Stores runs that started at `at`, and took 1, 2, 3… ms. Every tenth failed. */
function storeRuns(tool, { at, count, trigger = "tool_call" }) {
  return server.database.query(
    `INSERT INTO runs (id, workspace_id, tool_id, tool_name, trigger, ok, duration_ms, created_at)
     SELECT 'run_' || lpad(to_hex($3::bigint), 12, '0') || lpad(to_hex(n), 20, '0'), $1, $2, 'tool', $5, n % 10 > 0, n, to_timestamp($3 / 1000.0)
     FROM generate_series(1, $4::int) AS n`,
    [workspaceId, tool.id, at, count, trigger],
  );
}

const stats = (query = "") => server.ok("GET", `/v1/runs/stats?${query}`);

beforeAll(async () => {
  server = await startTestServer();
  workspaceId = (await server.ok("GET", "/v1/workspace")).id;
  const create = (name) => server.ok("POST", "/v1/tools", { name, description: "A tool.", operations: [] });
  [busy, quiet] = [await create("busy"), await create("quiet")];
  const now = Date.now();
  await storeRuns(quiet, { at: now - 72 * HOUR, count: 30 });
  await storeRuns(busy, { at: now - 3 * HOUR, count: 2500 });
  await storeRuns(busy, { at: now - 2 * HOUR, count: 5, trigger: "test" });
  await storeRuns(quiet, { at: now - 1000, count: 20 });
});
afterAll(() => server?.close());

test("each live run counts once, before and after it is rolled up", async () => {
  const before = [await stats(), await stats("range=7d")];
  await Promise.all([rollUpRuns(server.database), rollUpRuns(server.database)]);
  const [day, week] = [await stats(), await stats("range=7d")];
  expect({ day: day.tools, week: week.tools }).toEqual({ day: before[0].tools, week: before[1].tools });
  expect(await server.database.query("SELECT sum(runs)::int FROM run_rollups WHERE grain = 'day'")).toEqual([
    { sum: 2530 },
  ]);

  expect(day.total).toMatchObject({ runs: 2520, failures: 252 });
  expect(day.periods).toHaveLength(24);
  expect(week.tools).toMatchObject([
    { name: "busy", runs: 2500 },
    { name: "quiet", runs: 50, failures: 5 },
  ]);
  expect(Math.abs(week.tools[0].p50_ms / 1250 - 1)).toBeLessThan(0.05);
  expect(Math.abs(week.tools[0].p95_ms / 2375 - 1)).toBeLessThan(0.05);
  expect((await stats(`tool_id=${quiet.id}`)).total.runs).toBe(20);
});

test("a period's figures lead to exactly its runs, in pages", async () => {
  const { since, until, failures } = (await stats()).periods.find(({ runs }) => runs === 2500);
  const path = `/v1/runs?${new URLSearchParams({ since, until, kind: "live", status: "failed", limit: "200" })}`;
  const first = await server.ok("GET", path);
  const second = await server.ok("GET", `${path}&cursor=${first.next_cursor}`);
  expect(new Set([...first.items, ...second.items].map(({ id }) => id)).size).toBe(failures);
  expect(second.next_cursor).toBeNull();

  const durations = async (query) =>
    (await server.ok("GET", `/v1/runs?${query}`)).items.map((run) => run.duration_ms);
  expect(await durations("kind=test&limit=2")).toEqual([5, 4]);
  expect(await durations(`tool_id=${quiet.id}&min_duration_ms=29`)).toEqual([30, 29]);
});

test("a filter finds its few runs across a long history, and misses none between stretches", async () => {
  await storeRuns(quiet, { at: Date.now() - 1000 * HOUR, count: 9000 });
  const found = [];
  for (let cursor = ""; cursor !== null;) {
    const page = await server.ok("GET", `/v1/runs?status=failed&limit=170${cursor && `&cursor=${cursor}`}`);
    found.push(...page.items.map(({ id }) => ({ id })));
    cursor = page.next_cursor;
  }
  expect(found).toEqual(await server.database.query("SELECT id FROM runs WHERE NOT ok ORDER BY id DESC"));
  expect((await server.ok("GET", "/v1/runs?min_duration_ms=8999")).items).toHaveLength(2);
});

test.each([0, 28.5, 29, 1207, 2499, 8999, 1e15])(
  "a duration of %s ms finds each run that took as long, in pages",
  async (least) => {
    const found = [];
    for (let cursor = ""; cursor !== null;) {
      const query = new URLSearchParams({
        min_duration_ms: `${least}`,
        limit: "200",
        ...(cursor && { cursor }),
      });
      const page = await server.ok("GET", `/v1/runs?${query}`);
      found.push(...page.items.map(({ id }) => ({ id })));
      cursor = page.next_cursor;
    }
    expect(found).toEqual(
      await server.database.query("SELECT id FROM runs WHERE duration_ms >= $1 ORDER BY id DESC", [least]),
    );
  },
);

test("another workspace sees none of them", async () => {
  const key = await server.createWorkspace();
  expect((await server.ok("GET", `/v1/runs?tool_id=${busy.id}`, undefined, { key })).items).toEqual([]);
  expect((await server.ok("GET", `/v1/runs/stats?tool_id=${busy.id}`, undefined, { key })).total.runs).toBe(
    0,
  );
});
