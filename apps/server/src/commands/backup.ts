import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { dumpDatabase, openDatabase, type DatabaseLocation } from "@patchbay/persistence";
import { CommandError } from "../cli/command-error.ts";
import { locateDatabase } from "../locate-database.ts";
import { runOperatorTask } from "../operator/run-operator-task.ts";

export async function backup(file: string): Promise<void> {
  if (existsSync(file)) throw new CommandError(`${file} exists already.`);
  const location = locateDatabase(process.env);
  const rows =
    "url" in location
      ? await writeBackup(location, file)
      : await withSnapshot(location.dataDir, (copy) => writeBackup(copy, file));
  console.log(
    `Wrote ${rows} rows to ${file}. Its secrets open only with the master key, which is not in it.`,
  );
}

async function withSnapshot<Result>(
  dataDir: string,
  work: (copy: DatabaseLocation) => Promise<Result>,
): Promise<Result> {
  // Inside the data folder, which only its owner can read.
  const to = join(dataDir, `snapshot-${randomUUID()}`);
  try {
    await runOperatorTask("snapshot", { from: dataDir, to });
    return await work({ dataDir: to });
  } finally {
    await rm(to, { recursive: true, force: true });
  }
}

/** The file gets its name only once it is whole. */
async function writeBackup(location: DatabaseLocation, file: string): Promise<number> {
  const partial = `${file}.partial`;
  const database = await openDatabase(location);
  const gzip = createGzip();
  try {
    const dumping = dumpDatabase(database, async (entry) => {
      if (gzip.destroyed) throw new CommandError(`${file} cannot be written.`);
      if (!gzip.write(`${JSON.stringify(entry)}\n`)) await once(gzip, "drain");
    }).finally(() => gzip.end());
    const [rows] = await Promise.all([
      dumping,
      pipeline(gzip, createWriteStream(partial, { mode: 0o600, flush: true })),
    ]);
    await rename(partial, file);
    return rows;
  } finally {
    await database.close();
    await rm(partial, { force: true });
  }
}
