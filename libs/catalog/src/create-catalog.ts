import { createNetworkGuard, type NetworkGuard, type NetworkGuardOptions } from "@patchbay/network-guard";
import type { Database } from "@patchbay/persistence";
import { createSandbox } from "@patchbay/sandbox";
import { Agents } from "./agents.ts";
import { Imports } from "./import/imports.ts";
import { Keys } from "./keys.ts";
import { openVault } from "./open-vault.ts";
import { SavedTests } from "./saved-tests.ts";
import { createStores } from "./stores.ts";
import { Tools } from "./tools.ts";
import type { Vault } from "./vault.ts";
import { WiringGuard } from "./wiring/wiring-guard.ts";
import { WorkspaceSecrets } from "./workspace-secrets.ts";
import { Workspaces } from "./workspaces.ts";

export interface CatalogOptions {
  database: Database;
  masterKey: Uint8Array;
  /** The addresses that the operator opened, as the network guard reads them. */
  egressAllow?: string;
}

/** All that workspaces define. Its services refuse with a `PatchbayError`. */
export interface Catalog {
  vault: Vault;
  workspaces: Workspaces;
  keys: Keys;
  secrets: WorkspaceSecrets;
  tools: Tools;
  tests: SavedTests;
  imports: Imports;
  agents: Agents;
  wiring: WiringGuard;
  guardFor(workspaceId: string): NetworkGuard;
  /** Gives one workspace a guard of its own, with host names that lead where no other workspace may go. */
  grantNetwork(workspaceId: string, options: Omit<NetworkGuardOptions, "allow">): void;
  close(): Promise<void>;
}

export async function createCatalog({
  database,
  masterKey,
  egressAllow: allow,
}: CatalogOptions): Promise<Catalog> {
  const vault = await openVault(database, masterKey);
  const stores = createStores(database);
  const sharedGuard = createNetworkGuard({ allow });
  const ownGuards = new Map<string, NetworkGuard>();
  // Of its own, so that no caller's script waits behind a replay.
  const sandbox = createSandbox();
  const tools = new Tools(stores, sandbox);
  const secrets = new WorkspaceSecrets(stores, vault);
  const wiring = new WiringGuard(database, stores);
  return {
    vault,
    workspaces: new Workspaces(database),
    keys: new Keys(database),
    secrets,
    tools,
    tests: new SavedTests(tools, stores.tests, sandbox),
    imports: new Imports(stores, tools, secrets),
    agents: new Agents(stores, wiring),
    wiring,
    guardFor: (workspaceId) => ownGuards.get(workspaceId) ?? sharedGuard,
    grantNetwork(workspaceId, options) {
      ownGuards.set(workspaceId, createNetworkGuard({ ...options, allow }));
    },
    async close() {
      await Promise.all(
        [sandbox, tools.compiler, sharedGuard, ...ownGuards.values()].map((part) => part.close()),
      );
    },
  };
}
