import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { migrations } from "./generated/migrations.ts";
import { listEndedAttempts, openDatabase } from "./index.ts";
import { migrate } from "./migrate.ts";

async function openFirstRelease() {
  const dataDir = mkdtempSync(join(tmpdir(), "patchbay-migration-"));
  const database = await openDatabase({ dataDir }, { migrationCount: 2 });
  onTestFinished(() => database.close().then(() => rmSync(dataDir, { recursive: true })));
  return database;
}

function insertCall(database, { id, channel = "web", status, rendered }) {
  return database.query(
    "INSERT INTO calls (id, workspace_id, agent_id, channel, status, setup, stage) VALUES ($1, 'w', 'a', $2, $3, '{}', $4)",
    [id, channel, status, JSON.stringify({ rendered, handoffs: 0, versions: {} })],
  );
}

test("the first release's test runs, open calls and once claims are carried over", async () => {
  const database = await openFirstRelease();
  await insertCall(database, { id: "waiting", status: "pending", rendered: null });
  await insertCall(database, { id: "talking", status: "active", rendered: {} });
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

test("a batch still learns which of its unsettled attempts nobody answered", async () => {
  const database = await openFirstRelease();
  await database.query(
    "INSERT INTO batches (id, workspace_id, status, settings, total, outcomes) VALUES ('b', 'w', 'running', '{}', 3, '{}')",
  );
  const attempts = [
    { id: "unanswered", rendered: null, recipient: "calling" },
    { id: "answered", rendered: {}, recipient: "calling" },
    { id: "settled", rendered: null, recipient: "no_answer" },
  ];
  for (const [position, { id, rendered, recipient }] of attempts.entries()) {
    await insertCall(database, { id, channel: "phone", status: "ended", rendered });
    await database.query(
      "INSERT INTO batch_recipients (batch_id, position, status, call_id, due_at) VALUES ('b', $1, $2, $3, 'epoch')",
      [position, recipient, id],
    );
  }

  await migrate(database, migrations);
  expect(await database.query("SELECT id FROM calls WHERE never_connected")).toEqual([{ id: "unanswered" }]);
  const ended = await listEndedAttempts(database, "b");
  expect(ended.toSorted((a, b) => a.position - b.position)).toMatchObject([
    { position: 0, neverConnected: true },
    { position: 1, neverConnected: false },
  ]);
});
