import { existsSync, renameSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { Patchbay } from "@patchbay/sdk";
import { createEmbeddedTestDatabase } from "@patchbay/testing/test-database";
import { expect, onTestFinished, test } from "vitest";
import { readSettings, startServer } from "../../index.ts";
import { patchbay } from "../patchbay-command.test-helper.ts";

test("keys create opens the database itself, or asks the server that has it, however long the path", async () => {
  const { location } = await createEmbeddedTestDatabase();
  const dataDir = location.dataDir + "-long".repeat(25);
  renameSync(location.dataDir, dataDir);
  onTestFinished(() => rm(dataDir, { recursive: true }));
  const env = { PATCHBAY_DATA_DIR: dataDir, PATCHBAY_PORT: "0", PATCHBAY_LOG_LEVEL: "error" };
  const create = (...words: string[]) => patchbay(["keys", "create", ...words], { env });

  const alone = await create("--new-workspace", "Staging");
  const server = await startServer(readSettings(env), () => {});
  onTestFinished(() => server.close());
  const workspaceOf = ({ stdout }) => new Patchbay({ url: server.url, apiKey: stdout }).workspace.get();

  expect(await workspaceOf(alone)).toMatchObject({ name: "Staging", role: "admin" });
  expect(await workspaceOf(await create("--role", "viewer"))).toMatchObject({
    name: "Staging",
    role: "viewer",
  });
  await create("--new-workspace", "Production");
  expect(await create()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Several.*Staging.*Production/s),
  });
  expect(await workspaceOf(await create("--workspace", "Production"))).toMatchObject({ name: "Production" });
});

test("keys create makes no database in the wrong folder", async () => {
  const dataDir = join(import.meta.dirname, "no-such-folder");
  const { status, stderr } = await patchbay(["keys", "create"], { env: { PATCHBAY_DATA_DIR: dataDir } });
  expect({ status, hasDataDir: existsSync(dataDir) }).toEqual({ status: 1, hasDataDir: false });
  expect(stderr).toContain("There is no database in");
});
