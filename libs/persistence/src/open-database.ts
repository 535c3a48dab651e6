import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Database, DatabaseLocation } from "./database.ts";
import { startEmbedded } from "./embedded/start-embedded.ts";
import { tidyDatabase } from "./embedded/tidy-database.ts";
import { PrismaClient } from "./generated/client.ts";
import { migrations } from "./generated/migrations.ts";
import { startJobQueue } from "./jobs/job-queue.ts";
import { leaseServer } from "./lease-server.ts";
import { migrate } from "./migrate.ts";
import { NO_SIGNALS, openSignals } from "./open-signals.ts";
import { queryPool } from "./query-pool.ts";
import { repeatEvery } from "./repeat-every.ts";

const EMBEDDED_WORKER = new URL("../dist/embedded-worker.mjs", import.meta.url);
/** Also turns a wait for the one embedded connection by the transaction that holds it into an error. */
const CONNECTION_WAIT_MS = 30_000;
/**
 * A prepared statement keeps its plan. One that was made for a small table would read all of it, however it grew,
 * until the next ANALYZE. Ruling that out inflates the cost of a scan that has no index, which would set off the JIT.
 * Prisma takes every time for UTC, whatever offset it comes with.
 */
const SESSION_SETTINGS = "SET enable_seqscan = off; SET jit = off; SET timezone = 'UTC'";
const TIDY_PAUSE_MS = 2_000;

/**
 * Opens the database, migrated and ready. `onError` hears of failures in the background, such as a failed job.
 * `migrationCount` stops at an earlier schema, to restore a backup of it. Without `upgrade`, a database that exists keeps
 * its schema, to make one.
 */
export async function openDatabase(
  location: DatabaseLocation,
  {
    onError = console.error,
    migrationCount,
    upgrade = true,
  }: { onError?: (error: unknown) => void; migrationCount?: number; upgrade?: boolean } = {},
): Promise<Database> {
  const embedded = "dataDir" in location;
  const closers: (() => Promise<void>)[] = [];
  let closing: Promise<void> | undefined;
  const closeAll = async () => {
    for (const closer of closers.toReversed()) await closer().catch(onError);
  };

  try {
    let poolConfig: pg.PoolConfig;
    if (embedded) {
      const server = await startEmbedded(location.dataDir, EMBEDDED_WORKER);
      closers.push(server.stop);
      poolConfig = server.poolConfig;
    } else {
      poolConfig = { connectionString: location.url, max: 10, keepAlive: true, application_name: "patchbay" };
    }

    const pool = new pg.Pool({
      ...poolConfig,
      onConnect: (client) => client.query(SESSION_SETTINGS),
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: CONNECTION_WAIT_MS,
    });
    pool.on("error", onError);
    // A connection lost while in use fails its query. Without a listener it would also end the process.
    pool.on("connect", (client) => client.on("error", () => {}));
    closers.push(() => pool.end());

    const prisma = new PrismaClient({
      adapter: new PrismaPg(pool),
      errorFormat: "minimal",
      transactionOptions: { maxWait: CONNECTION_WAIT_MS, timeout: 60_000 },
    });
    closers.push(() => prisma.$disconnect());

    const queries = queryPool(pool, prisma);
    await migrate(queries, migrations.slice(0, migrationCount), { upgrade });
    if (embedded) closers.push(repeatEvery(TIDY_PAUSE_MS, () => tidyDatabase(queries), onError));

    const lease = await leaseServer(queries, { embedded, onError });
    closers.push(() => lease.release());

    const { jobs, stop } = await startJobQueue(pool, { queries, embedded, onError });
    closers.push(stop);

    const opened = embedded ? undefined : await openSignals(poolConfig, { queries, serverId: lease.id });
    if (opened) closers.push(() => opened.close());

    return {
      ...queries,
      embedded,
      serverId: lease.id,
      jobs,
      signals: opened ?? NO_SIGNALS,
      close: () => (closing ??= closeAll()),
    };
  } catch (error) {
    await closeAll();
    throw error;
  }
}
