import { createHash, randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { readdir, realpath, rm } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { withSocketFolder } from "./with-socket-folder.ts";

const PREFIX = "lock-";
const ATTEMPTS = 5;

export class DataFolderLockedError extends Error {
  override name = "DataFolderLockedError";

  constructor(folder: string) {
    super(
      `Another Patchbay process is using the data folder ${folder}. Stop it, or choose another PATCHBAY_DATA_DIR. ` +
        "To run several servers, use PostgreSQL (PATCHBAY_DATABASE_URL).",
    );
  }
}

type Unlock = () => Promise<void>;

/**
 * Node has no file locks, and a process id means nothing after a restart or in another container. So the lock is a
 * listening socket, which the system closes the moment that its process dies.
 */
export async function lockFolder(folder: string): Promise<Unlock> {
  // Two processes that arrive together both step back, so each tries again after a pause of its own.
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const unlock = await tryLockFolder(folder);
    if (unlock) return unlock;
    await setTimeout(randomInt(10, 100));
  }
  throw new DataFolderLockedError(folder);
}

/** Nothing if another process holds the lock, or is taking it. */
export async function tryLockFolder(folder: string): Promise<Unlock | undefined> {
  return (process.platform === "win32" ? tryPipe : trySocket)(await realpath(folder));
}

/** Listens under a name of its own and only then looks for others, so two contenders cannot both miss each other. */
async function trySocket(folder: string): Promise<Unlock | undefined> {
  const name = PREFIX + randomBytes(6).toString("hex");
  return withSocketFolder(folder, name, async (shortFolder) => {
    const server = await listen(join(shortFolder, name));
    const unlock = async () => {
      server.close();
      await rm(join(folder, name), { force: true });
    };
    const others = (await readdir(folder, { withFileTypes: true })).filter(
      (entry) => entry.isSocket() && entry.name.startsWith(PREFIX) && entry.name !== name,
    );
    for (const other of others) {
      if (await isListening(join(shortFolder, other.name))) {
        await unlock();
        return undefined;
      }
      await rm(join(folder, other.name), { force: true });
    }
    return unlock;
  });
}

/** A named pipe has one owner and leaves nothing behind. */
async function tryPipe(folder: string): Promise<Unlock | undefined> {
  try {
    const server = await listen(`\\\\.\\pipe\\patchbay-${createHash("sha256").update(folder).digest("hex")}`);
    return async () => void server.close();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw error;
  }
}

async function listen(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(path).unref(), "listening");
  return server;
}

async function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    // Any other failure, such as a full backlog, may come from a live owner.
    return !["ECONNREFUSED", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "");
  } finally {
    socket.destroy();
  }
}
