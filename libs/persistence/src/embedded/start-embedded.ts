import { chmod, mkdir, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { MessagePort } from "node:worker_threads";
import type pg from "pg";
import { oneAtATime } from "../one-at-a-time.ts";
import { lockFolder } from "./lock-folder.ts";
import { removeAbandonedSnapshots } from "./snapshot-folders.ts";
import { type DatabaseWorker, startWorker } from "./start-worker.ts";
import { WorkerSocket } from "./worker-socket.ts";

/** Starts PGlite in a worker thread, where its queries and its waits for the disk do not stall the server. */
export async function startEmbedded(
  dataDir: string,
  workerFile: URL,
): Promise<{ poolConfig: pg.PoolConfig; stop: () => Promise<void> }> {
  const folder = resolve(dataDir);
  const isNew = (await mkdir(folder, { recursive: true, mode: 0o700 })) !== undefined;
  // By default it is in the user's project, where `git add .` would take the master key and everyone's data.
  if (isNew) await writeFile(resolve(folder, ".gitignore"), "*\n");
  await chmod(folder, 0o700);
  await removeAbandonedSnapshots(folder);
  const unlock = await lockFolder(folder);

  let current: DatabaseWorker | undefined;

  async function restart(): Promise<DatabaseWorker> {
    current = undefined;
    try {
      return (current = await startWorker(workerFile, resolve(folder, "database")));
    } catch (cause) {
      throw new Error(
        `The embedded database in ${folder} did not open: ${(cause as Error | undefined)?.message}`,
        { cause },
      );
    }
  }

  // One at a time, so that two workers never have the files open, even if the pool gives up on a slow recovery.
  const enqueue = oneAtATime();

  /** A crash fails the query under way. The next connection starts a new worker, which recovers from the log. */
  async function connect(): Promise<MessagePort> {
    const port = (await current?.ask("connect")) ?? (await (await restart()).ask("connect"));
    if (!port) throw new Error(`The embedded database in ${folder} stopped as soon as it had started.`);
    return port;
  }

  await restart().catch(async (error: unknown) => {
    await unlock();
    throw error;
  });

  const stream = () => new WorkerSocket(() => enqueue(connect));
  return {
    // PGlite has one session, so a second connection would share the first one's transaction.
    poolConfig: { max: 1, stream, user: "postgres", database: "postgres", ssl: false },
    async stop() {
      await enqueue(async () => current?.ask("close"));
      await unlock();
    },
  };
}
