import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createWriteStream, existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import {
  dumpDatabase,
  holdSnapshotFolder,
  nameSnapshotFolder,
  openDatabase,
  removeAbandonedSnapshots,
  type DatabaseLocation,
} from "@patchbay/persistence";
import { CommandError } from "../cli/command-error.ts";
import { withScratchPath } from "../cli/with-scratch-path.ts";
import { locateDatabase } from "../locate-database.ts";
import { assertHasDatabase, runOperatorTask } from "../operator/run-operator-task.ts";

/** It upgrades nothing, so that a backup made before an upgrade is a way back to the earlier version. */
export async function backup(file: string): Promise<void> {
  if (existsSync(file)) throw new CommandError(`${file} exists already.`);
  const location = locateDatabase(process.env);
  const writing =
    "url" in location
      ? writeBackup(location, file)
      : withSnapshot(location.dataDir, (copy) => writeBackup(copy, file));
  const rows = await writing.catch((error: Error) => {
    throw "syscall" in error ? new CommandError(`No backup was written: ${error.message}`) : error;
  });
  console.log(
    `Wrote ${rows} rows to ${file}. Its secrets open only with the master key, which is not in it.`,
  );
}

async function withSnapshot<Result>(
  dataDir: string,
  work: (copy: DatabaseLocation) => Promise<Result>,
): Promise<Result> {
  assertHasDatabase(dataDir);
  await removeAbandonedSnapshots(dataDir);
  const folder = nameSnapshotFolder(dataDir);
  // One level down, since an open database takes the lock of its own folder.
  const to = join(folder, "copy");
  return withScratchPath(folder, () =>
    holdSnapshotFolder(folder, async () => {
      await runOperatorTask("snapshot", { from: dataDir, to }, { upgrade: false });
      assertHasDatabase(to);
      return work({ dataDir: to });
    }),
  );
}

/** The file gets its name only once it is whole. */
function writeBackup(location: DatabaseLocation, file: string): Promise<number> {
  const partial = `${file}.${randomBytes(4).toString("hex")}.partial`;
  return withScratchPath(partial, async () => {
    const rows = await dumpTo(partial, location);
    await rename(partial, file);
    return rows;
  });
}

async function dumpTo(file: string, location: DatabaseLocation): Promise<number> {
  // Upkeep gives up waiting for the embedded database's one connection, which is no failure of the backup.
  const database = await openDatabase(location, { onError: () => {}, upgrade: false });
  const gzip = createGzip();
  try {
    const dumping = dumpDatabase(database, async (entry) => {
      if (gzip.destroyed) throw new CommandError(`${file} cannot be written.`);
      if (!gzip.write(`${JSON.stringify(entry)}\n`)) await once(gzip, "drain");
    }).finally(() => gzip.end());
    const [rows] = await Promise.all([
      dumping,
      pipeline(gzip, createWriteStream(file, { mode: 0o600, flush: true })),
    ]);
    return rows;
  } finally {
    await database.close();
  }
}
