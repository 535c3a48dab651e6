import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "./generated/client.ts";

const clients = new WeakMap<pg.PoolClient, PrismaClient>();

/**
 * A Prisma client that keeps to one connection, where the caller has begun a transaction. Prisma's own
 * `$transaction` hides its connection, so it could carry no prepared statement.
 */
export function prismaInTransaction(connection: pg.PoolClient): PrismaClient {
  const known = clients.get(connection);
  if (known) return known;

  // The adapter takes only a pool. This one never opens a connection.
  const factory = new PrismaPg(Object.assign(new pg.Pool(), { query: connection.query.bind(connection) }));
  const connect: PrismaPg["connect"] = async () => {
    const adapter = await factory.connect();
    // Prisma begins a transaction for a write of several statements. Here it joins ours, and ends nothing.
    adapter.startTransaction = async () => ({
      provider: adapter.provider,
      adapterName: adapter.adapterName,
      queryRaw: (query) => adapter.queryRaw(query),
      executeRaw: (query) => adapter.executeRaw(query),
      options: { usePhantomQuery: true },
      commit: async () => {},
      rollback: async () => {},
    });
    return adapter;
  };
  const { provider, adapterName } = factory;
  const prisma = new PrismaClient({ adapter: { provider, adapterName, connect }, errorFormat: "minimal" });
  clients.set(connection, prisma);
  connection.once("end", () => void prisma.$disconnect());
  return prisma;
}
