import { randomUUID } from "node:crypto";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { lockFolder, tryLockFolder } from "./lock-folder.ts";

const SNAPSHOT_NAME = /^snapshot-[\da-f-]{36}$/;

/** A new name inside the data folder, which only its owner can read. */
export function nameSnapshotFolder(dataDir: string): string {
  return join(dataDir, `snapshot-${randomUUID()}`);
}

/** Makes the folder and holds its lock during `work`, which tells it from one whose process has died. */
export async function holdSnapshotFolder<Result>(
  folder: string,
  work: () => Promise<Result>,
): Promise<Result> {
  await mkdir(folder);
  const unlock = await lockFolder(folder);
  try {
    return await work();
  } finally {
    await unlock();
  }
}

/** A snapshot holds everyone's data, out of the reach of erasure and retention. */
export async function removeAbandonedSnapshots(dataDir: string): Promise<void> {
  for (const name of await readdir(dataDir)) {
    if (!SNAPSHOT_NAME.test(name)) continue;
    const folder = join(dataDir, name);
    // It fails if somebody else has just removed the folder.
    const unlock = await tryLockFolder(folder).catch(() => undefined);
    if (unlock) await rm(folder, { recursive: true, force: true, maxRetries: 3 }).finally(unlock);
  }
}
