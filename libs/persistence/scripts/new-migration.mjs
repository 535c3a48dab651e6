// npm run migration:new -- add_webhooks   writes what changed in schema.prisma as the next migration.
// npm run migration:new -- --squash       replaces all migrations with one. Existing databases then no longer open.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { diffSchemas } from "./diff-schemas.mjs";
import { migratedSchemaFile, migrationsFolder, readMigrations, schemaFile } from "./migration-files.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { squash: { type: "boolean" } },
});
const name = values.squash ? "initial" : positionals[0];
if (!/^[a-z0-9_-]+$/.test(name ?? "")) {
  console.error("Give the migration a lower-case name, as in: npm run migration:new -- add_webhooks");
  process.exit(1);
}

const schema = readFileSync(schemaFile, "utf8");
const sql = await diffSchemas(values.squash ? undefined : readFileSync(migratedSchemaFile, "utf8"), schema);

if (values.squash) {
  for (const migration of readMigrations()) rmSync(new URL(`${migration.name}.sql`, migrationsFolder));
}
if (sql === "") {
  console.log("No table has changed since the last migration.");
} else {
  const file = `${String(readMigrations().length + 1).padStart(4, "0")}_${name}.sql`;
  writeFileSync(new URL(file, migrationsFolder), sql);
  console.log(`Wrote libs/persistence/prisma/migrations/${file}. Read it before you commit it.`);
}
writeFileSync(migratedSchemaFile, schema);
await import("./generate.mjs");
