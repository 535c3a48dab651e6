import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTestDatabase } from "@patchbay/testing/test-database";
import { afterAll, expect, test } from "vitest";
import { migrations } from "./generated/migrations.ts";
import { listCalls, openDatabase } from "./index.ts";
import { migrate } from "./migrate.ts";

const ODD = "\0 \ud800 \\u0000";
const serverUrl = process.env.PATCHBAY_TEST_DATABASE_URL;
// An embedded test database comes migrated, so this starts from an empty folder.
const dataDir = mkdtempSync(join(tmpdir(), "patchbay-migration-"));
const onServer = serverUrl ? await createTestDatabase(serverUrl) : undefined;
const database = await openDatabase(onServer?.location ?? { dataDir }, { migrationCount: 5 });
afterAll(async () => {
  await database.close();
  await onServer?.remove();
  rmSync(dataDir, { recursive: true });
});

async function storeCall(id, { handoffs = 0, holder = "", items = [], handoffRuns = [] }) {
  const assignment = holder ? { agent: { id: holder, name: ODD }, versions: { teammate: 1 } } : {};
  await database.query(
    `INSERT INTO calls (id, workspace_id, agent_id, channel, status, setup, assignment, handoffs)
     VALUES ($1, 'w', 'front', 'chat', 'ended', '{}', $2, $3)`,
    [id, JSON.stringify(assignment), handoffs],
  );
  for (const [index, item] of items.entries())
    await database.query("INSERT INTO call_items VALUES ($1, $2, $3)", [id, index, JSON.stringify(item)]);
  for (const target of handoffRuns)
    await database.query(
      `INSERT INTO runs (id, workspace_id, call_id, tool_id, tool_name, trigger, ok)
       VALUES ($1 || $2, 'w', $1, $2, 'pass_on', 'tool_call', true)`,
      [id, target],
    );
}

const handoff = (agent_id) => ({ type: "handoff", agent_id, summary: ODD });
await storeCall("whole", {
  handoffs: 2,
  holder: "sales",
  handoffRuns: ["billing", "outrun"],
  items: [
    handoff("billing"),
    handoff("sales"),
    {
      type: "tool_call",
      arguments: { ...handoff("quoted"), also: { type: "error", message: "The model failed" } },
    },
    { type: "error", message: "Twilio reported: trouble" },
  ],
});
await storeCall("pruned", { handoffs: 1, holder: "sales" });
await storeCall("erased", { handoffs: 1, handoffRuns: ["billing"] });
await storeCall("failed", {
  holder: "front",
  items: [{ type: "error", message: `The model failed: ${ODD}` }],
});
await migrate(database, migrations);

test("earlier calls get their handoffs and their models' failures, as far as their data tells", async () => {
  expect((await listCalls(database, "w", { limit: 10 })).items).toMatchObject([
    { id: "whole", handed_to: ["billing", "sales"], model_failed: false },
    { id: "pruned", handed_to: ["sales"], model_failed: false },
    { id: "failed", handed_to: [], model_failed: true },
    { id: "erased", handed_to: ["billing"], model_failed: false },
  ]);
});
