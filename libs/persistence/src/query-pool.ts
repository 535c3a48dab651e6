import pg from "pg";
import type { PoolQueries, Queryable, Statement } from "./queryable.ts";

export function queryPool(pool: pg.Pool): PoolQueries {
  return {
    // `pool.query` drops its connection, and so every prepared statement, at any error, even a unique violation.
    async query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]> {
      const client = await pool.connect();
      let broken = false;
      try {
        return await run<Row>(client, statement, values);
      } catch (error) {
        broken = !(error instanceof pg.DatabaseError && error.severity === "ERROR");
        throw error;
      } finally {
        client.release(broken);
      }
    },

    async transaction<T>(work: (transaction: Queryable) => Promise<T>): Promise<T> {
      const client = await pool.connect();
      let open = true;
      let broken = false;
      try {
        await client.query("BEGIN");
        const result = await work({
          // A late query would otherwise run inside the transaction of whoever has the connection next.
          query: (statement, values) =>
            open
              ? run(client, statement, values)
              : Promise.reject(new Error("The transaction has already ended.")),
        }).finally(() => (open = false));
        const { command } = await client.query("COMMIT");
        if (command !== "COMMIT")
          throw new Error("The transaction was rolled back, because a statement in it failed.");
        return result;
      } catch (error) {
        await client.query("ROLLBACK").catch(() => (broken = true));
        throw error;
      } finally {
        client.release(broken);
      }
    },
  };
}

async function run<Row>(client: pg.PoolClient, statement: Statement, values?: unknown[]): Promise<Row[]> {
  const config = typeof statement === "string" ? { text: statement, values } : { ...statement, values };
  return (await client.query(config)).rows;
}
