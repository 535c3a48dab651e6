import { createAccounts } from "@patchbay/accounts";
import { createCatalog } from "@patchbay/catalog";
import { openDatabase } from "@patchbay/persistence";
import { createSandbox } from "@patchbay/sandbox";
import { loadMasterKey } from "../load-master-key.ts";
import { readSettings } from "../settings.ts";
import { performTask } from "./operator-tasks.ts";

/** Opens the database for the length of one task. */
export async function performAlone(
  name: string,
  input: unknown,
  options: { upgrade: boolean },
): Promise<unknown> {
  const settings = readSettings(process.env);
  const database = await openDatabase(settings.database, options);
  try {
    // It starts no worker until a script runs, and no task runs one.
    const sandbox = createSandbox();
    const masterKey = await loadMasterKey(settings, database);
    const accounts = createAccounts({ database, masterKey, publicUrl: settings.publicUrl });
    const catalog = await createCatalog({ database, sandbox, masterKey });
    return await performTask({ database, accounts, catalog }, name, input).finally(() => catalog.close());
  } finally {
    await database.close();
  }
}
