import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

export const schemaFile = new URL("../prisma/schema.prisma", import.meta.url);
export const migrationsFolder = new URL("../prisma/migrations/", import.meta.url);
/** The schema as of the last migration, which the next one is a difference from. */
export const migratedSchemaFile = new URL("migrated-schema.prisma", migrationsFolder);

export function readMigrations() {
  return readdirSync(migrationsFolder)
    .filter((file) => file.endsWith(".sql"))
    .sort()
    .map((file) => {
      // A checkout's line endings must not change a checksum.
      const sql = readFileSync(new URL(file, migrationsFolder), "utf8").replaceAll("\r\n", "\n");
      return {
        name: file.slice(0, -".sql".length),
        checksum: createHash("sha256").update(sql).digest("hex"),
        sql,
      };
    });
}
