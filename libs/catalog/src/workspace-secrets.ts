import {
  notFound,
  PatchbayError,
  toPage,
  type ListedSecret,
  type Page,
  type PageInput,
  type SecretInput,
  type SecretPatch,
  type SecretSummary,
} from "@patchbay/definitions";
import type { Secrets } from "@patchbay/engine";
import { SecretRepository, type SecretRow } from "@patchbay/persistence";
import { LRUCache } from "lru-cache";
import type { Stores } from "./stores.ts";
import type { Vault } from "./vault.ts";
import type { WiringGuard } from "./wiring/wiring-guard.ts";

const NO_SECRETS: Secrets = new Map();
const WRITES = { add_or_change: "put", add: "insert", change: "update" } as const;

export class WorkspaceSecrets {
  readonly #stores: Stores;
  readonly #wiring: WiringGuard;
  readonly #vault: Vault;
  readonly #loaded = new LRUCache<string, { revision: number; secrets: Secrets }>({ max: 2000 });

  constructor(stores: Stores, wiring: WiringGuard, vault: Vault) {
    this.#stores = stores;
    this.#wiring = wiring;
    this.#vault = vault;
  }

  put(
    workspaceId: string,
    { name, value, allowed_hosts, mode = "add_or_change" }: SecretInput,
    commit = this.#stores.commit,
  ): Promise<SecretSummary> {
    const sealedValue = this.#vault.seal(value, contextOf(workspaceId, name));
    const allowedHosts = allowed_hosts && [...new Set(allowed_hosts)];
    return commit(async (transaction) => {
      const secrets = new SecretRepository(transaction);
      const row = await secrets[WRITES[mode]](workspaceId, { name, sealedValue, allowedHosts });
      if (row) return present(row);
      throw mode === "add"
        ? new PatchbayError("CONFLICT", `A secret is already named '${name}'. Edit it to replace its value.`)
        : notFound("secret", name);
    });
  }

  update(
    workspaceId: string,
    { name, allowed_hosts }: SecretPatch,
    commit = this.#stores.commit,
  ): Promise<SecretSummary> {
    return commit(async (transaction) => {
      const allowedHosts = [...new Set(allowed_hosts)];
      const row = await new SecretRepository(transaction).update(workspaceId, { name, allowedHosts });
      if (!row) throw notFound("secret", name);
      return present(row);
    });
  }

  async list(workspaceId: string, input: PageInput): Promise<Page<ListedSecret>> {
    const page = toPage(await this.#stores.secrets.list(workspaceId, input), input.limit, (row) => row.id);
    const users = await this.#wiring.listSecretUsers(workspaceId);
    return {
      ...page,
      items: page.items.map((row) => ({ ...present(row), used_by: users.get(row.name) ?? [] })),
    };
  }

  /** The secrets that exist, and the names that anything reads, whether or not they do. */
  async listNames(
    workspaceId: string,
  ): Promise<{ secrets: Pick<SecretRow, "name" | "allowedHosts">[]; namesInUse: Iterable<string> }> {
    const secrets = await this.#stores.secrets.listHosts(workspaceId);
    return { secrets, namesInUse: (await this.#wiring.listSecretUsers(workspaceId)).keys() };
  }

  delete(workspaceId: string, name: string, commit = this.#stores.commit): Promise<void> {
    return commit(async (transaction) => {
      if (!(await new SecretRepository(transaction).delete(workspaceId, name)))
        throw notFound("secret", name);
    });
  }

  /**
   * The named secrets that exist. Given the workspace's current `secrets_revision`, it needs no query. The map
   * is the same object for as long as no secret changes, so that what is derived from it can be cached on it.
   */
  async load(workspaceId: string, names: readonly string[], revision?: number): Promise<Secrets> {
    if (names.length === 0) return NO_SECRETS;
    const cacheKey = `${workspaceId} ${names.join(" ")}`;
    const cached = this.#loaded.get(cacheKey);
    if (cached && cached.revision === revision) return cached.secrets;

    const stored = await this.#stores.secrets.load(workspaceId, names);
    const latest = this.#loaded.get(cacheKey);
    if (latest?.revision === stored.revision) return latest.secrets;
    const secrets: Secrets = new Map(
      stored.secrets.map(({ name, sealedValue, allowedHosts }) => [
        name,
        { value: this.#vault.open(sealedValue, contextOf(workspaceId, name)), allowedHosts },
      ]),
    );
    this.#loaded.set(cacheKey, { revision: stored.revision, secrets });
    return secrets;
  }
}

function contextOf(workspaceId: string, name: string): string {
  return `secret ${workspaceId} ${name}`;
}

function present(row: SecretRow): SecretSummary {
  return {
    name: row.name,
    allowed_hosts: row.allowedHosts,
    created_at: row.createdAt.toISOString(),
    updated_at: row.updatedAt.toISOString(),
  };
}
