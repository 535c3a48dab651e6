import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { MASTER_KEY_BYTES, rotateMasterKey as reseal, WrongMasterKeyError } from "@patchbay/catalog";
import { DataFolderLockedError, hasOtherServers, openDatabase } from "@patchbay/persistence";
import { CommandError } from "../cli/command-error.ts";
import { findMasterKey, keyFileIn, writeKeyFile } from "../load-master-key.ts";
import { masterKeySchema, readSettings } from "../settings.ts";

const STOP_FIRST = "Stop every server first: one that is running would go on encrypting with the old key.";

export async function rotateMasterKey(): Promise<void> {
  const settings = readSettings(process.env);
  const oldKey = await findMasterKey(settings);
  if (!oldKey) throw new CommandError("There is no master key here. Run this with the server's settings.");
  const file =
    "dataDir" in settings.database && !settings.masterKey ? keyFileIn(settings.database.dataDir) : undefined;
  const newKey = file
    ? randomBytes(MASTER_KEY_BYTES)
    : masterKeySchema.safeParse(process.env.PATCHBAY_NEW_MASTER_KEY).data;
  if (!newKey)
    throw new CommandError(
      `Set PATCHBAY_NEW_MASTER_KEY to ${MASTER_KEY_BYTES} bytes in base64, as 'openssl rand -base64 ${MASTER_KEY_BYTES}' prints.`,
    );

  const database = await openDatabase(settings.database).catch((error: unknown) => {
    throw error instanceof DataFolderLockedError ? new CommandError(STOP_FIRST) : error;
  });
  try {
    if (await hasOtherServers(database)) throw new CommandError(STOP_FIRST);
    // The new key is on disk before anything depends on it, and the old one until nothing does.
    const beforeCommit = async (): Promise<void> => (file ? writeKeyFile(`${file}.new`, newKey) : undefined);
    const count = await reseal(database, { oldKey, newKey, beforeCommit });
    if (file) await rename(`${file}.new`, file);
    console.log(
      `Encrypted ${count} values with the new key. ${file ? `It is in ${file}.` : "Make it the servers' PATCHBAY_MASTER_KEY."}`,
    );
  } catch (error) {
    if (!(error instanceof WrongMasterKeyError)) throw error;
    const wasCutOff = file !== undefined && existsSync(`${file}.new`);
    throw new CommandError(
      wasCutOff
        ? `An earlier rotation was cut off at its last step. Rename ${file}.new to ${file}.`
        : error.message,
    );
  } finally {
    await database.close();
  }
}
