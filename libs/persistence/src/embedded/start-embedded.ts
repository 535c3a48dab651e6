import { once } from "node:events";
import { chmod, mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { type MessagePort, Worker } from "node:worker_threads";
import type pg from "pg";
import { lockFolder } from "./lock-folder.ts";
import { WorkerSocket } from "./worker-socket.ts";

/** Starts PGlite in a worker thread, where its queries and its waits for the disk do not stall the server. */
export async function startEmbedded(
  dataDir: string,
  workerFile: URL,
): Promise<{ poolConfig: pg.PoolConfig; stop: () => Promise<void> }> {
  const folder = resolve(dataDir);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await chmod(folder, 0o700);
  const unlock = await lockFolder(folder);

  let running: Promise<Worker> | undefined;

  async function spawn(): Promise<Worker> {
    const worker = new Worker(workerFile, { workerData: resolve(folder, "database"), execArgv: [] });
    // A crash fails the query under way. The next connection starts a new worker, which recovers from the log.
    worker.on("error", () => (running = undefined));
    await once(worker, "message");
    return worker;
  }

  async function attach(port: MessagePort): Promise<void> {
    (await (running ??= spawn())).postMessage(port, [port]);
  }

  try {
    await (running = spawn());
  } catch (cause) {
    await unlock();
    throw new Error(`The embedded database in ${folder} did not open: ${(cause as Error).message}`, {
      cause,
    });
  }

  return {
    // PGlite has one session, so a second connection would share the first one's transaction.
    poolConfig: {
      max: 1,
      stream: () => new WorkerSocket(attach),
      user: "postgres",
      database: "postgres",
      ssl: false,
    },
    async stop() {
      try {
        const worker = await running;
        if (!worker) return;
        worker.postMessage("close");
        await once(worker, "message");
        await worker.terminate();
      } finally {
        await unlock();
      }
    },
  };
}
