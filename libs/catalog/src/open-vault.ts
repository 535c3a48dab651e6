import { resealAll, SettingRepository, type Database } from "@patchbay/persistence";
import { Vault } from "./vault.ts";

const CHECK = "master_key_check";

export class WrongMasterKeyError extends Error {
  override name = "WrongMasterKeyError";
}

/** Whether a master key has been used with this database, which then takes no other. */
export async function hasMasterKey(database: Database): Promise<boolean> {
  return (await new SettingRepository(database).find(CHECK)) !== undefined;
}

/** Refuses a wrong key at the start, rather than at the first secret that a caller waits for. */
export async function openVault(database: Database, masterKey: Uint8Array): Promise<Vault> {
  const vault = new Vault(masterKey);
  const settings = new SettingRepository(database);
  await settings.setOnce(CHECK, vault.seal("", CHECK));
  const check = await settings.find(CHECK);
  try {
    vault.open(check ?? "", CHECK);
  } catch {
    throw new WrongMasterKeyError(
      "The master key is not the one that this database's secrets are encrypted with.",
    );
  }
  return vault;
}

/** Encrypts all that is stored with a new key. `beforeCommit` runs once the old key is known to be right. */
export async function rotateMasterKey(
  database: Database,
  {
    oldKey,
    newKey,
    beforeCommit,
  }: { oldKey: Uint8Array; newKey: Uint8Array; beforeCommit: () => Promise<void> },
): Promise<number> {
  const [from, to] = [await openVault(database, oldKey), new Vault(newKey)];
  await beforeCommit();
  return resealAll(database, (sealed, context) => to.seal(from.open(sealed, context), context));
}
