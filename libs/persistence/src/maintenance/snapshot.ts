import { constants } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import type { Database } from "../database.ts";
import { removeAbandonedSnapshots } from "../embedded/snapshot-folders.ts";

/** Copies an embedded database's files to another data folder. Other queries wait for the copy, which is far quicker than a dump. */
export async function snapshotEmbedded(
  database: Database,
  { from, to }: { from: string; to: string },
): Promise<void> {
  try {
    // With the one connection held, the files are as a crash would leave them, and open with every commit.
    await database.transaction(() =>
      cp(join(from, "database"), join(to, "database"), { recursive: true, mode: constants.COPYFILE_FICLONE }),
    );
  } finally {
    // Whoever asked may have died meanwhile.
    await removeAbandonedSnapshots(from);
  }
}
