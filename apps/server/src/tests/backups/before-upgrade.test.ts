import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "@patchbay/persistence";
import { createTestDatabase } from "@patchbay/testing/test-database";
import { expect, test } from "vitest";
import { readBackup } from "../../cli/read-backup.ts";
import { locateDatabase } from "../../locate-database.ts";
import { scratchFile, settingsFor } from "../own-server.test-helper.ts";
import { patchbay } from "../patchbay-command.test-helper.ts";

const stored = join(import.meta.dirname, "stored/0.0.0");
const { credentials } = JSON.parse(readFileSync(join(stored, "expected.json"), "utf8"));

test("a backup leaves an earlier version's database as it is, and writes that version's file", async () => {
  // An embedded test database is migrated already.
  const env = process.env.PATCHBAY_TEST_DATABASE_URL
    ? await settingsFor(createTestDatabase, credentials)
    : { ...credentials, PATCHBAY_DATA_DIR: scratchFile() };
  expect(await patchbay(["restore", join(stored, "backup.gz")], { env })).toMatchObject({ status: 0 });

  const file = scratchFile();
  expect(await patchbay(["backup", file], { env })).toMatchObject({ status: 0, stderr: "" });

  const entries = readBackup(file);
  expect((await entries.next()).value.migrations).toEqual(["0001_initial"]);
  await entries.return();
  const asEarlierVersion = openDatabase(locateDatabase(env), { migrationCount: 1 });
  await expect(asEarlierVersion.then((database) => database.close())).resolves.toBeUndefined();
}, 120_000);
