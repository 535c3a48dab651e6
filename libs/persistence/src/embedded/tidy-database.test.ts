import { createEmbeddedTestDatabase } from "@patchbay/testing/test-database";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "../index.ts";

test("an open database checkpoints its log, reuses the space of dead rows and keeps its statistics", async () => {
  const { location, remove } = await createEmbeddedTestDatabase();
  onTestFinished(remove);
  const database = await openDatabase(location);
  onTestFinished(() => database.close());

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
