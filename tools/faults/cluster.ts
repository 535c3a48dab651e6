import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { startServerProcess, type ServerProcess } from "@patchbay/testing/server-process";
import { onTestFinished, vi } from "vitest";
import { startPostgres } from "../scripts/start-postgres.mjs";

export const DATABASES = ["embedded", "postgres"] as const;

export interface Cluster {
  servers: [ServerProcess, ...ServerProcess[]];
  /** Keeps the database from working while `during` goes on. */
  withOutage(during?: () => Promise<unknown>): Promise<void>;
}

const OUTAGE_MS = 1500;

/** One server on the embedded database, or two on a PostgreSQL of their own. They stop when the test ends. */
export async function startCluster(database: (typeof DATABASES)[number]): Promise<Cluster> {
  const postgres = database === "postgres" ? await startPostgres() : undefined;
  onTestFinished(() => postgres?.stop());
  vi.stubEnv("PATCHBAY_TEST_DATABASE_URL", postgres?.url ?? "");
  const first = await startServerProcess();
  onTestFinished(() => first.close());
  const peers = postgres ? [await first.startPeer()] : [];
  for (const peer of peers) onTestFinished(() => peer.close());

  // With no room for its files, every write of the server fails, as on a full disk.
  const limitFiles = (bytes: string): unknown =>
    execFileSync("prlimit", [`--pid=${first.pid}`, `--fsize=${bytes}:`]);
  return {
    servers: [first, ...peers],
    async withOutage(during = () => sleep(OUTAGE_MS)) {
      if (postgres) postgres.crash();
      else limitFiles("0");
      try {
        await during();
      } finally {
        if (postgres) postgres.start();
        else limitFiles("unlimited");
      }
    },
  };
}
