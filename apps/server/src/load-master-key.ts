import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { open, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { hasMasterKey, MASTER_KEY_BYTES } from "@patchbay/catalog";
import type { Database } from "@patchbay/persistence";
import { masterKeySchema, SettingsError, type Settings } from "./settings.ts";

/** The key from the settings, or else the data folder's own. */
export async function findMasterKey({ masterKey, database }: Settings): Promise<Uint8Array | undefined> {
  if (masterKey || "url" in database) return masterKey;
  const file = keyFileIn(database.dataDir);
  return existsSync(file) ? masterKeySchema.safeParse(await readFile(file, "utf8")).data : undefined;
}

/** Generates a key for a new data folder. The open database holds that folder's lock. */
export async function loadMasterKey(settings: Settings, database: Database): Promise<Uint8Array> {
  const found = await findMasterKey(settings);
  if (found) return found;
  if ("url" in settings.database) throw new SettingsError("PostgreSQL needs a PATCHBAY_MASTER_KEY.");

  const file = keyFileIn(settings.database.dataDir);
  if (await hasMasterKey(database)) {
    throw new SettingsError(
      `This database is encrypted with a master key, but ${file} is missing or damaged. Restore it, or set PATCHBAY_MASTER_KEY.`,
    );
  }

  const key = randomBytes(MASTER_KEY_BYTES);
  await writeKeyFile(file, key);
  return key;
}

export function keyFileIn(dataDir: string): string {
  return join(dataDir, "master.key");
}

/** Resolves when the key is on disk, with its name: only then may anything be encrypted with it. */
export async function writeKeyFile(file: string, key: Uint8Array): Promise<void> {
  await writeFile(file, `${Buffer.from(key).toString("base64")}\n`, { mode: 0o600, flush: true });
  if (process.platform === "win32") return;
  const folder = await open(dirname(file));
  await folder.sync().finally(() => folder.close());
}
