import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { migrations } from "./generated/migrations.ts";
import { openDatabase } from "./index.ts";
import { migrate } from "./migrate.ts";

test("the first release's test runs, open calls and once claims are carried over", async () => {
  const dataDir = mkdtempSync(join(tmpdir(), "patchbay-migration-"));
  const database = await openDatabase({ dataDir }, { migrationCount: 2 });
  onTestFinished(() => database.close().then(() => rmSync(dataDir, { recursive: true })));

  const calls = { waiting: ["pending", null], talking: ["active", {}] };
  for (const [id, [status, rendered]] of Object.entries(calls)) {
    await database.query(
      "INSERT INTO calls (id, workspace_id, agent_id, channel, status, setup, stage) VALUES ($1, 'w', 'a', 'web', $2, '{}', $3)",
      [id, status, JSON.stringify({ rendered, handoffs: 0, versions: {} })],
    );
  }
  const live = (acted) => ({ acted, duration_ms: 1, repeat_of: null, steps: [] });
  const runs = {
    booked: ["talking", live(true)],
    looked: ["talking", live(false)],
    tested: [
      null,
      { userdata: { odd: "\0 \ud800 \\u0000" }, input: { system_vars: { contact_key: 'M"ei' } } },
    ],
  };
  for (const [id, [callId, trace]] of Object.entries(runs)) {
    await database.query(
      "INSERT INTO runs (id, workspace_id, call_id, tool_id, tool_name, trigger, digest, ok, trace) VALUES ($1, 'w', $2, 't', 't', $3, $1 || '-request', true, $4)",
      [id, callId, callId ? "tool_call" : "test", JSON.stringify(trace)],
    );
    if (callId)
      await database.query("INSERT INTO once_claims VALUES ($1, $2 || '-inputs', $2)", [callId, id]);
  }

  await migrate(database, migrations);
  expect(await database.query("SELECT id FROM calls WHERE never_connected")).toEqual([{ id: "waiting" }]);
  expect(await database.query("SELECT id FROM runs WHERE acted_at IS NOT NULL")).toEqual([{ id: "booked" }]);
  expect(await database.query("SELECT mark FROM run_marks ORDER BY mark")).toEqual([
    { mark: "booked-inputs" },
    { mark: "booked-request" },
  ]);
  expect(await database.query("SELECT id FROM runs WHERE contact_key = $1", ['M"ei'])).toEqual([
    { id: "tested" },
  ]);
});
