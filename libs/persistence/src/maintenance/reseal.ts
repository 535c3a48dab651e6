import type { Database } from "../database.ts";

/** Every column that holds a value sealed with the master key, and the context that it is sealed under. */
const SEALED = [
  {
    table: "secrets",
    key: "id",
    column: "sealed_value",
    context: "'secret ' || workspace_id || ' ' || name",
    where: "true",
  },
  { table: "webhooks", key: "id", column: "sealed_secret", context: "id", where: "true" },
  {
    table: "idempotency_keys",
    key: "id",
    column: "sealed_answer",
    context: "id",
    where: "sealed_answer IS NOT NULL",
  },
  { table: "settings", key: "name", column: "value", context: "name", where: "name = 'master_key_check'" },
];

export const SEALED_COLUMNS = SEALED.map(({ table, column }) => `${table}.${column}`);

export async function hasOtherServers(database: Database): Promise<boolean> {
  return (
    (
      await database.query("SELECT 1 FROM servers WHERE id <> $1 AND leased_until > now()", [
        database.serverId,
      ])
    ).length > 0
  );
}

/** Rewrites every sealed value, or none. Returns how many. */
export function resealAll(
  database: Database,
  reseal: (sealed: string, context: string) => string,
): Promise<number> {
  return database.transaction(async (transaction) => {
    let total = 0;
    for (const { table, key, column, context, where } of SEALED) {
      for (let after: string | undefined = ""; after !== undefined;) {
        const rows: { key: string; sealed: string; context: string }[] = await transaction.query(
          `SELECT ${key} AS key, ${column} AS sealed, ${context} AS context FROM ${table} WHERE ${where} AND ${key} > $1 ORDER BY ${key} LIMIT 500`,
          [after],
        );
        await transaction.query(
          `UPDATE ${table} SET ${column} = new.sealed FROM unnest($1::text[], $2::text[]) AS new(key, sealed) WHERE ${table}.${key} = new.key`,
          [rows.map((row) => row.key), rows.map((row) => reseal(row.sealed, row.context))],
        );
        total += rows.length;
        after = rows.at(-1)?.key;
      }
    }
    return total;
  });
}
