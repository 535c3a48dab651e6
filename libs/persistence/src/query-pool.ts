import pg from "pg";
import { prismaInTransaction } from "./prisma-in-transaction.ts";
import type { Queryable, Statement } from "./queryable.ts";

type Effect = () => unknown;

export function queryPool(pool: pg.Pool, prisma: Queryable["prisma"]): Queryable {
  return {
    prisma,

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

    async transaction(work) {
      const effects: Effect[] = [];
      const result = await transact(await pool.connect(), work, effects);
      for (const effect of effects) await effect();
      return result;
    },

    async afterCommit(effect) {
      await effect();
    },
  };
}

async function transact<T>(
  client: pg.PoolClient,
  work: (transaction: Queryable) => Promise<T>,
  effects: Effect[],
): Promise<T> {
  let open = true;
  let broken = false;
  // A late query would otherwise run inside the transaction of whoever has the connection next.
  const connection = (): pg.PoolClient => {
    if (!open) throw new Error("The transaction has already ended.");
    return client;
  };
  const transaction: Queryable = {
    get prisma() {
      return prismaInTransaction(connection());
    },
    query: async (statement, values) => run(connection(), statement, values),
    transaction: (joining) => joining(transaction),
    afterCommit: async (effect) => void effects.push(effect),
  };
  try {
    await client.query("BEGIN");
    const result = await work(transaction).finally(() => (open = false));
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
}

async function run<Row>(client: pg.PoolClient, statement: Statement, values?: unknown[]): Promise<Row[]> {
  const config = typeof statement === "string" ? { text: statement, values } : { ...statement, values };
  return (await client.query(config)).rows;
}
