import { randomBytes } from "node:crypto";
import { startServer, type RunningServer, type Settings } from "@patchbay/server";
import { createTestClient, type TestClient } from "./test-client.ts";
import { createTestDatabase } from "./test-database.ts";

export type * from "./test-client.ts";

export interface TestServer
  extends TestClient, Pick<RunningServer, "url" | "app" | "services" | "database" | "guards"> {
  /** An admin key of the first workspace. */
  key: string;
  /** Start a second server with these, on PostgreSQL. */
  settings: Settings;
  /** Returns the new workspace's admin key. */
  createWorkspace(): Promise<string>;
  /** Stops and starts again on the same database, at a new `url`. */
  restart(): Promise<void>;
  close(): Promise<void>;
}

/** The real server, in this process, on a database of its own. Its tools may call 127.0.0.1. */
export async function startTestServer(overrides: Partial<Settings> = {}): Promise<TestServer> {
  const database = await createTestDatabase();
  const key = overrides.bootstrapKey ?? randomBytes(24).toString("hex");
  const settings: Settings = {
    host: "127.0.0.1",
    port: 0,
    database: database.location,
    masterKey: randomBytes(32),
    bootstrapKey: key,
    egressAllow: "127.0.0.1",
    logLevel: "error",
    ...overrides,
  };
  const start = (): Promise<RunningServer> => startServer(settings, () => {});
  let running = await start().catch(async (error: unknown) => {
    await database.remove();
    throw error;
  });

  return {
    key,
    settings,
    get url() {
      return running.url;
    },
    get app() {
      return running.app;
    },
    get services() {
      return running.services;
    },
    get database() {
      return running.database;
    },
    get guards() {
      return running.guards;
    },
    ...createTestClient(() => running.url, key),
    createWorkspace: async () => (await running.services.accounts.workspaces.create({ name: "Another" })).key,
    async restart() {
      await running.close();
      running = await start();
    },
    async close() {
      await running.close();
      await database.remove();
    },
  };
}
