import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { open, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { hasMasterKey, MASTER_KEY_BYTES } from "@patchbay/catalog";
import type { Database } from "@patchbay/persistence";
import { masterKeySchema, SettingsError, type Settings } from "./settings.ts";

const KEY_FILE = "master.key";

/** The key from the settings, or else the data folder's own. */
export async function findMasterKey({ masterKey, database }: Settings): Promise<Uint8Array | undefined> {
  if (masterKey || "url" in database) return masterKey;
  const file = join(database.dataDir, KEY_FILE);
  return existsSync(file) ? masterKeySchema.safeParse(await readFile(file, "utf8")).data : undefined;
}

/** Generates a key for a new data folder. The open database holds that folder's lock. */
export async function loadMasterKey(settings: Settings, database: Database): Promise<Uint8Array> {
  const found = await findMasterKey(settings);
  if (found) return found;
  if ("url" in settings.database) throw new SettingsError("PostgreSQL needs a PATCHBAY_MASTER_KEY.");

  const file = join(settings.database.dataDir, KEY_FILE);
  if (await hasMasterKey(database)) {
    throw new SettingsError(
      `This database is encrypted with a master key, but ${file} is missing or damaged. Restore it, or set PATCHBAY_MASTER_KEY.`,
    );
  }

  const key = randomBytes(MASTER_KEY_BYTES);
  // On disk, with its name, before anything is encrypted with it.
  await writeFile(file, `${key.toString("base64")}\n`, { mode: 0o600, flush: true });
  if (process.platform !== "win32") {
    const folder = await open(settings.database.dataDir);
    await folder.sync().finally(() => folder.close());
  }
  return key;
}
