import type { Queryable } from "../queryable.ts";

/** Each database has its own. */
const LEFT_OUT = ["schema_migrations", "servers"];

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
  parents: string[];
}

/** The tables of a backup, each after those that it refers to. */
export async function listTables(transaction: Queryable): Promise<Table[]> {
  const left = await transaction.query<Table>(
    `SELECT relname AS name,
       (SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = class.oid AND attnum > 0 AND NOT attisdropped) AS columns,
       ARRAY(SELECT confrelid::regclass::text FROM pg_constraint WHERE conrelid = class.oid AND contype = 'f' AND confrelid <> conrelid) AS parents
     FROM pg_class AS class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname <> ALL($1) ORDER BY relname`,
    [LEFT_OUT],
  );
  const ordered: Table[] = [];
  while (left.length > 0)
    ordered.push(
      ...left.splice(
        left.findIndex(({ parents }) => !left.some(({ name }) => parents.includes(name))),
        1,
      ),
    );
  return ordered;
}
