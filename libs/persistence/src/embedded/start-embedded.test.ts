import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createEmbeddedTestDatabase } from "@patchbay/testing/test-database";
import { expect, onTestFinished, test, vi } from "vitest";
import { DataFolderLockedError, openDatabase } from "../index.ts";

function startWriter(dataDir: string) {
  const script = fileURLToPath(new URL("writer.test-helper.ts", import.meta.url));
  const child = spawn(process.execPath, ["--import", "tsx", script, dataDir], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const kill = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  const writer = { committed: 0, kill };
  createInterface(child.stdout).on("line", (line) => (writer.committed = Number(line)));
  onTestFinished(writer.kill);
  return writer;
}

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 45_000, interval: 5 });

test("a second process is refused; after a kill, every commit is there and the dead server's work is free", async () => {
  const { location, remove } = await createEmbeddedTestDatabase();
  onTestFinished(remove);
  const writer = startWriter(location.dataDir);
  await eventually(() => expect(writer.committed).toBeGreaterThan(100));
  await expect(openDatabase(location)).rejects.toThrow(DataFolderLockedError);
  await writer.kill();

  const database = await openDatabase(location);
  onTestFinished(() => database.close());
  expect(await database.prisma.setting.count()).toBeGreaterThanOrEqual(writer.committed);
  expect(await database.query("SELECT id FROM servers")).toEqual([{ id: database.serverId }]);
  await new Promise((retried) => void database.jobs.work("interrupted", async (data) => retried(data)));
});

test("a creation that is killed half way is begun again, in a private folder that git ignores", async () => {
  const parent = mkdtempSync(join(tmpdir(), "patchbay-test-"));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const dataDir = join(parent, "new folder");
  const writer = startWriter(dataDir);
  await eventually(() => expect(readdirSync(join(dataDir, "database.creating"))).not.toEqual([]));
  await writer.kill();
  expect(existsSync(join(dataDir, "database"))).toBe(false);

  const database = await openDatabase({ dataDir });
  expect(await database.prisma.workspace.count()).toBe(0);
  await database.close();
  expect(readdirSync(dataDir).sort()).toEqual([".gitignore", "database"]);
  execFileSync("git", ["init", "--quiet"], { cwd: parent });
  expect(execFileSync("git", ["status", "--porcelain"], { cwd: parent, encoding: "utf8" })).toBe("");
  expect(statSync(dataDir).mode & 0o777).toBe(0o700);
}, 120_000);

test("a crash of the database fails one query, and the next finds every commit", async () => {
  const { location, remove } = await createEmbeddedTestDatabase();
  onTestFinished(remove);
  const database = await openDatabase(location);
  onTestFinished(() => database.close());
  await database.prisma.setting.create({ data: { name: "kept", value: "" } });

  // Overflows the WebAssembly stack, which PostgreSQL cannot catch.
  const crash = database.query("SELECT $1::json", ["[".repeat(200_000) + "]".repeat(200_000)]);
  const queued = database.query("SELECT name FROM settings");
  await expect(crash).rejects.toThrow("Connection terminated");
  expect(await queued).toEqual([{ name: "kept" }]);
});

test("files from another major version of PostgreSQL are refused with the reason", async () => {
  const { location, remove } = await createEmbeddedTestDatabase();
  onTestFinished(remove);
  writeFileSync(join(location.dataDir, "database/PG_VERSION"), "12\n");
  await expect(openDatabase(location)).rejects.toThrow(/did not open.*incompatible/);
  expect(readdirSync(location.dataDir)).toEqual(["database"]);
});
