// npm run migration:new -- add_webhooks   writes what changed in schema.prisma as the next migration.
import { readFileSync, writeFileSync } from "node:fs";
import { diffSchemas } from "./diff-schemas.mjs";
import { migratedSchemaFile, migrationsFolder, readMigrations, schemaFile } from "./migration-files.mjs";

const [name] = process.argv.slice(2);
if (!/^[a-z0-9_-]+$/.test(name ?? "")) {
  console.error("Give the migration a lower-case name, as in: npm run migration:new -- add_webhooks");
  process.exit(1);
}

const schema = readFileSync(schemaFile, "utf8");
const sql = await diffSchemas(readFileSync(migratedSchemaFile, "utf8"), schema);

if (sql === "") {
  console.log("No table has changed since the last migration.");
} else {
  const file = `${String(readMigrations().length + 1).padStart(4, "0")}_${name}.sql`;
  writeFileSync(new URL(file, migrationsFolder), sql);
  console.log(`Wrote libs/persistence/prisma/migrations/${file}. Read it before you commit it.`);
}
writeFileSync(migratedSchemaFile, schema);
await import("./generate.mjs");
