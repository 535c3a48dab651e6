import { BackupError, DataFolderLockedError, restoreDatabase } from "@patchbay/persistence";
import { CommandError } from "../cli/command-error.ts";
import { describeRestore } from "../cli/describe-restore.ts";
import { readBackup } from "../cli/read-backup.ts";
import { locateDatabase } from "../locate-database.ts";

interface RestoreFlags {
  keepAccess?: boolean;
  move?: boolean;
}

export async function restore(file: string, { keepAccess, move }: RestoreFlags): Promise<void> {
  try {
    const restored = await restoreDatabase(locateDatabase(process.env), readBackup(file), {
      keepAccess: keepAccess || move,
      keepWork: move,
      trustedKey: process.env.PATCHBAY_BOOTSTRAP_KEY,
    });
    console.log(describeRestore(restored));
  } catch (error) {
    throw error instanceof BackupError || error instanceof DataFolderLockedError
      ? new CommandError(error.message)
      : error;
  }
}
