import { readFileSync } from "node:fs";
import { createTestDatabase, type TestDatabase } from "@patchbay/testing/test-database";
import { afterAll, beforeAll, expect, test } from "vitest";
import { diffSchemas } from "../scripts/diff-schemas.mjs";
import { migratedSchemaFile, readMigrations, schemaFile } from "../scripts/migration-files.mjs";
import { migrations } from "./generated/migrations.ts";
import { type Database, IncompatibleDatabaseError, openDatabase, type Queryable } from "./index.ts";
import { migrate } from "./migrate.ts";

let place: TestDatabase;
let database: Database;

beforeAll(async () => {
  place = await createTestDatabase();
  database = await openDatabase(place.location);
});

afterAll(async () => {
  await database.close();
  await place.remove();
});

const schema = readFileSync(schemaFile, "utf8");
const next = (name: string, sql: string) => ({ name, checksum: name, sql });

test("the schema has no change that lacks a migration (npm run migration:new)", async () => {
  expect(await diffSchemas(readFileSync(migratedSchemaFile, "utf8"), schema)).toBe("");
  expect(migrations).toEqual(readMigrations());
});

test("the migrations build the columns, indexes and constraints that the schema describes", async () => {
  const describeTables = (on: Queryable) =>
    on.query(`
      SELECT replace(line, current_schema() || '.', '') AS line FROM (
        SELECT concat_ws(' ', table_name, column_name, udt_name, datetime_precision, is_nullable, column_default)
          FROM information_schema.columns WHERE table_schema = current_schema()
        UNION SELECT indexdef FROM pg_indexes WHERE schemaname = current_schema()
        UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint
          WHERE connamespace = current_schema()::regnamespace AND contype = 'f'
      ) AS lines (line) WHERE line NOT LIKE '%schema_migrations%' ORDER BY 1`);

  const sql =
    (await diffSchemas(undefined, schema)) + readFileSync(new URL("beyond-prisma.sql", schemaFile), "utf8");
  const described = await database.transaction(async (transaction) => {
    await transaction.query(`CREATE SCHEMA described; SET LOCAL search_path = described; ${sql}`);
    return describeTables(transaction);
  });
  expect(described.length).toBeGreaterThan(50);
  expect(await describeTables(database)).toEqual(described);
});

test("a failing migration undoes those applied with it", async () => {
  const broken = [...migrations, next("good", "CREATE TABLE added (id int)"), next("bad", "SELECT nonsense")];
  await expect(migrate(database, broken)).rejects.toThrow("nonsense");
  expect(await database.query("SELECT to_regclass('added') AS added")).toEqual([{ added: null }]);
});

test("an edited migration is refused", async () => {
  const edited = migrations.map((migration) => ({ ...migration, checksum: "other" }));
  await expect(migrate(database, edited)).rejects.toThrow("has been edited");
});

test("servers that upgrade together apply a migration once, and the old version is then refused", async () => {
  const newer = [...migrations, next("9999_future", "CREATE TABLE future (id int)")];
  await Promise.all([migrate(database, newer), migrate(database, newer), migrate(database, newer)]);
  await database.close();

  const opening = openDatabase(place.location);
  await expect(opening).rejects.toThrow(IncompatibleDatabaseError);
  await expect(opening).rejects.toThrow(/newer version.*9999_future/);
});
