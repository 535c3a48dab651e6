import fs from "node:fs";
import { join } from "node:path";
import { createEmbeddedTestDatabase } from "@patchbay/testing/test-database";
import { expect, onTestFinished, test, vi } from "vitest";
import { openPglite } from "./open-pglite.ts";

test("every commit syncs the log to the disk", async () => {
  const { location, remove } = await createEmbeddedTestDatabase();
  onTestFinished(remove);
  const pglite = await openPglite(join(location.dataDir, "database"));
  onTestFinished(() => pglite.close());

  const log = join(location.dataDir, "database/pg_wal");
  const logFiles = fs.readdirSync(log).map((name) => fs.statSync(join(log, name)).ino);
  const fsync = vi.spyOn(fs, "fsyncSync");
  onTestFinished(() => fsync.mockRestore());

  for (let commit = 0; commit < 20; commit++) {
    fsync.mockClear();
    await pglite.query("INSERT INTO settings (name, value) VALUES ($1, '')", [`${commit}`]);
    expect(fsync).toHaveBeenCalledOnce();
    expect(logFiles).toContain(fs.fstatSync(fsync.mock.calls[0][0]).ino);
  }
});
