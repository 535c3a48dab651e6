import { createTestDatabase } from "@patchbay/testing/test-database";
import { afterAll, expect, test } from "vitest";
import { claimTurn, findTurn, listCalls, openDatabase, readCallDetails, unclaimTurn } from "../index.ts";

const { location, remove } = await createTestDatabase();
const setup = await openDatabase(location);
const [{ name }] = await setup.query("SELECT current_database() AS name");
await setup.query(`ALTER DATABASE "${name}" SET timezone = 'Asia/Kolkata'`);
await setup.close();
const database = await openDatabase(location);
afterAll(() => database.close().then(remove));

const AT = "2026-03-04T05:06:07.089Z";
for (const status of ["pending", "active", "ending", "ended"]) {
  await database.query(
    `INSERT INTO calls (id, workspace_id, agent_id, channel, status, close_reason, setup, assignment, created_at)
     VALUES ($1, 'w', 'a', 'chat', $1, 'idle', '{}', '{}', $2)`,
    [status, AT],
  );
}

test("a time is read to the millisecond, whatever the database's time zone", async () => {
  expect(await readCallDetails(database, "active")).toMatchObject({ created_at: AT, ended_at: null });
});

test("a call that is ending is listed as active, with no close reason yet", async () => {
  expect((await listCalls(database, "w", { status: "active", limit: 10 })).items).toMatchObject([
    { id: "ending", status: "active", close_reason: null },
    { id: "active", status: "active", close_reason: null },
  ]);
});

test("a turn is unclaimed only while it has no result", async () => {
  const claim = { id: "turn", callId: "active", messageId: "m", digest: "d" };
  await claimTurn(database, claim);
  await unclaimTurn(database, claim.id);
  expect(await findTurn(database, "active", "m")).toBeUndefined();

  await claimTurn(database, claim);
  await database.query(`UPDATE turns SET result = '{"status":"done"}'`);
  await unclaimTurn(database, claim.id);
  expect(await findTurn(database, "active", "m")).toEqual({ digest: "d", result: { status: "done" } });
});
