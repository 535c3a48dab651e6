import { startServerProcess, type ServerProcess } from "@patchbay/testing/server-process";
import { createTestDatabase } from "@patchbay/testing/test-database";
import { startPostgres } from "../../../scripts/start-postgres.mjs";
import type { OnEnd } from "../harness/benchmark.ts";

export const DATABASES = ["embedded", "PostgreSQL"] as const;
export type DatabaseKind = (typeof DATABASES)[number];

export interface Patchbay {
  server: ServerProcess;
  /** The server's process and its database's. */
  pids: number[];
}

/** The built server, with its default settings, on a new database whose commits wait for the disk. */
export async function startPatchbay(
  database: DatabaseKind,
  onEnd: OnEnd,
  environment: Record<string, string> = {},
): Promise<Patchbay> {
  const postgres = database === "PostgreSQL" ? await startPostgres({ durable: true }) : undefined;
  if (postgres) onEnd(() => postgres.stop());
  const server = await startServerProcess(environment, await createTestDatabase(postgres?.url ?? ""));
  onEnd(() => server.close());
  return { server, pids: postgres ? [server.pid, postgres.pid()] : [server.pid] };
}
