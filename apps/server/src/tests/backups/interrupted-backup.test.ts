import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { holdSnapshotFolder, nameSnapshotFolder, removeAbandonedSnapshots } from "@patchbay/persistence";
import { createEmbeddedTestDatabase } from "@patchbay/testing/test-database";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFile, serve, settingsFor } from "../own-server.test-helper.ts";
import { main, patchbay } from "../patchbay-command.test-helper.ts";

const PATIENCE = { timeout: 60_000, interval: 5 };

async function prepare() {
  const [env, file] = [await settingsFor(createEmbeddedTestDatabase), scratchFile()];
  const snapshots = () => readdirSync(env.PATCHBAY_DATA_DIR).filter((name) => name.startsWith("snapshot-"));
  const written = () => readdirSync(dirname(file));
  return { env, file, snapshots, written, leftovers: () => [...snapshots(), ...written()] };
}

test.each(["SIGINT", "SIGKILL"])(
  "%s while the file is written leaves nothing",
  async (signal) => {
    const { env, file, written, leftovers } = await prepare();
    const { database } = await serve(env);
    await database.query(
      "INSERT INTO settings SELECT n, repeat(md5(n::text), 50000) FROM generate_series(1, 60) AS n",
    );
    const command = spawn(process.execPath, [main, "backup", file], { env, detached: true });
    await vi.waitUntil(() => written().length > 0, PATIENCE);
    // To its whole group, as a terminal does.
    process.kill(-command.pid, signal);
    await once(command, "exit");
    await expect.poll(leftovers, PATIENCE).toEqual([]);
  },
  180_000,
);

test("a server removes the snapshot that it made for a command that has died", async () => {
  const { env, file, snapshots, leftovers } = await prepare();
  const server = await serve(env);
  const transaction = server.database.transaction.bind(server.database);
  const command = spawn(process.execPath, [main, "backup", file], { env });
  let isCopied = false;
  // The copy is the only transaction that begins while a snapshot's folder is there.
  vi.spyOn(server.database, "transaction").mockImplementation(async (work) => {
    if (snapshots().length === 0) return transaction(work);
    command.kill("SIGKILL");
    await vi.waitUntil(() => snapshots().length === 0, PATIENCE);
    return transaction(work).finally(() => (isCopied = snapshots().length === 1));
  });
  await vi.waitUntil(() => isCopied, PATIENCE);
  await expect.poll(leftovers, PATIENCE).toEqual([]);
}, 180_000);

test("a server that dies during its copy leaves nothing", async () => {
  const { env, file, leftovers } = await prepare();
  const dying = createServer(async (request) => {
    const [body] = await once(request, "data");
    mkdirSync(join(JSON.parse(body).to, "database"), { recursive: true });
    request.socket.destroy();
  });
  await once(dying.listen(join(env.PATCHBAY_DATA_DIR, "operator.sock")), "listening");
  onTestFinished(() => void dying.close());
  expect(await patchbay(["backup", file], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("The server stopped"),
  });
  expect(leftovers()).toEqual([]);
}, 180_000);

test("a write that the system refuses leaves nothing", async () => {
  const { env, file, leftovers } = await prepare();
  const limited = ["-c", 'ulimit -f 64 && exec "$@"', "sh", process.execPath, main, "backup", file];
  await serve(env);
  await expect(promisify(execFile)("/bin/sh", limited, { env })).rejects.toMatchObject({ code: 1 });
  expect(leftovers()).toEqual([]);
}, 180_000);

test("a start removes the snapshot that a power cut left, but not one in use", async () => {
  const { env, snapshots } = await prepare();
  const dataDir = env.PATCHBAY_DATA_DIR;
  mkdirSync(join(dataDir, `snapshot-${randomUUID()}`, "database"), { recursive: true });
  const inUse = nameSnapshotFolder(dataDir);
  await holdSnapshotFolder(inUse, async () => {
    await serve(env);
    expect(snapshots().map((name) => join(dataDir, name))).toEqual([inUse]);
  });
  await removeAbandonedSnapshots(dataDir);
  expect(snapshots()).toEqual([]);
}, 180_000);
