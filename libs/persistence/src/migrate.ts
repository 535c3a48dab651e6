import type { Queryable } from "./queryable.ts";

interface Migration {
  name: string;
  checksum: string;
  sql: string;
}

export class IncompatibleDatabaseError extends Error {
  override name = "IncompatibleDatabaseError";
}

/** Applies all that are missing or none. Servers that start together take turns. */
export async function migrate(
  database: Queryable,
  migrations: Migration[],
  { upgrade = true } = {},
): Promise<void> {
  await database.transaction(async (transaction) => {
    await transaction.query("SELECT pg_advisory_xact_lock(hashtext('patchbay.migrations'))");
    await transaction.query(`
      CREATE TABLE IF NOT EXISTS schema_migrations (
        name text PRIMARY KEY,
        checksum text NOT NULL,
        applied_at timestamptz NOT NULL DEFAULT now()
      )`);
    const applied = await transaction.query<Omit<Migration, "sql">>(
      "SELECT name, checksum FROM schema_migrations",
    );

    for (const { name, checksum } of applied) {
      const known = migrations.find((migration) => migration.name === name);
      if (!known) {
        throw new IncompatibleDatabaseError(
          `This database was last used by a newer version of Patchbay (it has the migration ${name}). ` +
            "Upgrade Patchbay, or restore a backup made by this version.",
        );
      }
      if (known.checksum !== checksum) {
        throw new IncompatibleDatabaseError(
          `The migration ${name} has been edited since it was applied to this database. ` +
            "Undo the edit, or start with an empty database.",
        );
      }
    }

    if (!upgrade && applied.length > 0) return;
    for (const { name, checksum, sql } of migrations) {
      if (applied.some((migration) => migration.name === name)) continue;
      await transaction.query(sql);
      await transaction.query("INSERT INTO schema_migrations (name, checksum) VALUES ($1, $2)", [
        name,
        checksum,
      ]);
    }
  });
}
