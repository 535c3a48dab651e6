import { BackupError, DataFolderLockedError, restoreDatabase } from "@patchbay/persistence";
import { CommandError } from "../cli/command-error.ts";
import { readBackup } from "../cli/read-backup.ts";
import { locateDatabase } from "../locate-database.ts";

export async function restore(file: string): Promise<void> {
  try {
    const rows = await restoreDatabase(locateDatabase(process.env), readBackup(file));
    console.log(
      `Restored ${rows} rows. Start the server with the master key that the backup was made under.`,
    );
  } catch (error) {
    throw error instanceof BackupError || error instanceof DataFolderLockedError
      ? new CommandError(error.message)
      : error;
  }
}
