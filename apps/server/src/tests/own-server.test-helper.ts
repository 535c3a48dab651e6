import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTestClient, type TestClient } from "@patchbay/testing/test-client";
import type { TestDatabase } from "@patchbay/testing/test-database";
import { onTestFinished } from "vitest";
import { readSettings } from "../settings.ts";
import { startServer, type RunningServer } from "../start-server.ts";

type Env = Record<string, string>;

const KEY = randomBytes(24).toString("hex");

export async function settingsFor(create: () => Promise<TestDatabase>, more: Env = {}): Promise<Env> {
  const { location, remove } = await create();
  onTestFinished(remove);
  const place: Env =
    "url" in location ? { PATCHBAY_DATABASE_URL: location.url } : { PATCHBAY_DATA_DIR: location.dataDir };
  return {
    ...place,
    PATCHBAY_PORT: "0",
    PATCHBAY_LOG_LEVEL: "error",
    PATCHBAY_BOOTSTRAP_KEY: KEY,
    PATCHBAY_EGRESS_ALLOW: "127.0.0.1",
    ...more,
  };
}

export async function serve(env: Env): Promise<RunningServer & TestClient> {
  const server = await startServer(readSettings(env), () => {});
  onTestFinished(() => server.close());
  return { ...server, ...createTestClient(() => server.url, KEY) };
}

export function scratchFile(): string {
  const folder = mkdtempSync(join(tmpdir(), "patchbay-backup-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "backup.gz");
}
