import { createTestDatabase } from "@patchbay/testing/test-database";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "./index.ts";

const serverUrl = process.env.PATCHBAY_TEST_DATABASE_URL;

// The embedded database is always in UTC.
test.runIf(serverUrl)("a time that Prisma stored in a zone other than UTC reads as it did", async () => {
  const { location, remove } = await createTestDatabase();
  onTestFinished(remove);
  const client = new pg.Client(location.url);
  await client.connect();
  await client.query(`ALTER DATABASE "${client.database}" SET timezone = 'Asia/Kolkata'`);
  await client.end();

  const createdAt = new Date("2026-03-04T05:06:07.089Z");
  const before = await openDatabase(location, { migrationCount: 2 });
  await before.transaction(async (transaction) => {
    await transaction.query("SET LOCAL timezone = 'Asia/Kolkata'");
    await transaction.prisma.workspace.create({ data: { id: "w", name: "W", slug: "w", createdAt } });
  });
  await before.close();

  const after = await openDatabase(location);
  onTestFinished(() => after.close());
  expect(await after.prisma.workspace.findFirst()).toMatchObject({ createdAt });
});
