import { createEmbeddedTestDatabase } from "@patchbay/testing/test-database";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "../index.ts";
import { tidyDatabase } from "./tidy-database.ts";

async function openEmbedded() {
  const { location, remove } = await createEmbeddedTestDatabase();
  onTestFinished(remove);
  const database = await openDatabase(location);
  onTestFinished(() => database.close());
  return database;
}

test("an open database checkpoints its log, reuses the space of dead rows and keeps its statistics", async () => {
  const database = await openEmbedded();

  await database.query(
    "INSERT INTO settings SELECT n, repeat('x', 1000) FROM generate_series(1, 30000) AS n",
  );
  await database.query("DELETE FROM settings WHERE name::int > 100");

  const readState = () =>
    database.query(`
      SELECT reltuples AS rows, pg_relation_size(oid) < 1e6 AS shrunk, pg_current_wal_lsn() - redo_lsn < 17e6 AS recent
      FROM pg_class, pg_control_checkpoint() WHERE relname = 'settings'`);
  await vi.waitFor(
    async () => expect(await readState()).toEqual([{ rows: 100, shrunk: true, recent: true }]),
    {
      timeout: 20_000,
      interval: 200,
    },
  );
});

test("a large table's vacuum waits until nobody is in a call, unless most of it is dead", async () => {
  const database = await openEmbedded();
  const countVacuums = async () => {
    await tidyDatabase(database);
    return (await database.query("SELECT pg_stat_get_vacuum_count('settings'::regclass)::int AS count"))[0]
      .count;
  };

  await database.query(`
    INSERT INTO calls (id, workspace_id, agent_id, channel, status, setup, assignment) VALUES ('a', 'b', 'c', 'chat', 'active', '{}', '{}');
    INSERT INTO settings SELECT n, repeat('x', 1900) FROM generate_series(1, 36000) AS n`);
  await tidyDatabase(database);
  await database.query("DELETE FROM settings WHERE name::int <= 10000");
  expect(await countVacuums()).toBe(0);

  await database.query("UPDATE calls SET active_at = now() - interval '2 minutes'");
  const whenQuiet = await countVacuums();
  expect(whenQuiet).toBeGreaterThan(0);

  await database.query("UPDATE calls SET active_at = now()");
  await database.query("DELETE FROM settings WHERE name::int <= 30000");
  await tidyDatabase(database);
  expect(await countVacuums()).toBeGreaterThan(whenQuiet);
});

test("the space of long values is given back too", async () => {
  const database = await openEmbedded();
  await database.query(
    "INSERT INTO settings SELECT n, (SELECT string_agg(md5(n || '-' || m), '') FROM generate_series(1, 200) AS m) FROM generate_series(1, 600) AS n",
  );
  const size = async () =>
    (
      await database.query(
        "SELECT pg_relation_size(reltoastrelid)::int AS bytes FROM pg_class WHERE relname = 'settings'",
      )
    )[0].bytes;
  expect(await size()).toBeGreaterThan(3e6);
  await database.query("UPDATE settings SET value = ''");
  await tidyDatabase(database);
  expect(await size()).toBe(0);
});
