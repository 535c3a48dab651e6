import type { Database } from "@patchbay/persistence";
import type { Sandbox } from "@patchbay/sandbox";
import { Agents } from "./agents.ts";
import { AuditLog } from "./audit-log.ts";
import { Idempotency } from "./idempotency.ts";
import { openVault } from "./open-vault.ts";
import { SavedTests } from "./saved-tests.ts";
import { createStores } from "./stores.ts";
import { Tools } from "./tools.ts";
import type { Vault } from "./vault.ts";
import { WiringGuard } from "./wiring/wiring-guard.ts";
import { WorkspaceSecrets } from "./workspace-secrets.ts";

export interface CatalogOptions {
  database: Database;
  masterKey: Uint8Array;
  /** For replays. One of their own, so that no caller's script waits behind one. */
  sandbox: Sandbox;
}

/** All that workspaces define. Its services refuse with a `PatchbayError`. */
export interface Catalog {
  vault: Vault;
  secrets: WorkspaceSecrets;
  tools: Tools;
  tests: SavedTests;
  agents: Agents;
  wiring: WiringGuard;
  audit: AuditLog;
  idempotency: Idempotency;
  close(): Promise<void>;
}

export async function createCatalog({ database, masterKey, sandbox }: CatalogOptions): Promise<Catalog> {
  const vault = await openVault(database, masterKey);
  const stores = createStores(database);
  const wiring = new WiringGuard(database);
  const tools = new Tools(stores, wiring, sandbox);
  const secrets = new WorkspaceSecrets(stores, wiring, vault);
  return {
    vault,
    secrets,
    tools,
    tests: new SavedTests(tools, stores.tests, sandbox),
    agents: new Agents(stores, wiring),
    wiring,
    audit: new AuditLog(database),
    idempotency: new Idempotency(database, vault),
    close: () => tools.compiler.close(),
  };
}
