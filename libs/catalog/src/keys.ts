import { hash, randomBytes } from "node:crypto";
import {
  PatchbayError,
  toPage,
  type ApiKey,
  type ApiKeyInput,
  type CreatedApiKey,
  type Page,
  type PageInput,
  type Role,
} from "@patchbay/definitions";
import {
  ApiKeyRepository,
  createId,
  type ApiKeyRow,
  type Database,
  type NewApiKey,
  type Principal,
} from "@patchbay/persistence";
import { LRUCache } from "lru-cache";
import { notFound } from "./refusals.ts";

export function generateKey(): string {
  return `pb_${randomBytes(24).toString("hex")}`;
}

export function toStoredKey(key: string, { name, role }: ApiKeyInput): NewApiKey {
  return { id: createId("key"), name, role, hash: digest(key), hint: key.slice(-4) };
}

/** A key is too long to guess, so it needs no slow hash. */
function digest(key: string): string {
  return hash("sha256", key);
}

export class Keys {
  readonly #database: Database;
  readonly #repository: ApiKeyRepository;
  readonly #seen = new LRUCache<string, Principal>({ max: 10_000 });

  constructor(database: Database) {
    this.#database = database;
    this.#repository = new ApiKeyRepository(database);
  }

  async create(
    workspaceId: string,
    input: ApiKeyInput,
    commit = this.#database.transaction,
  ): Promise<CreatedApiKey> {
    const key = generateKey();
    const stored = await commit(async (transaction) =>
      present(await new ApiKeyRepository(transaction).insert(workspaceId, toStoredKey(key, input))),
    );
    return { ...stored, key };
  }

  async list(workspaceId: string, page: PageInput): Promise<Page<ApiKey>> {
    const rows = await this.#repository.list(workspaceId, page);
    return toPage(rows.map(present), page.limit, (key) => key.id);
  }

  revoke(workspaceId: string, id: string, commit = this.#database.transaction): Promise<ApiKey> {
    return commit(async (transaction) => {
      const row = await new ApiKeyRepository(transaction).revoke(workspaceId, id);
      if (row === "missing") throw notFound("key", id);
      if (row === "last_admin") {
        throw new PatchbayError(
          "CONFLICT",
          "This is the workspace's last admin key. Create another one first.",
        );
      }
      await transaction.afterCommit(() => this.#seen.delete(row.hash));
      return present(row);
    });
  }

  /** Asks the database, so a key that any server revoked is refused. */
  async authenticate(key: string): Promise<Principal | undefined> {
    const hash = digest(key);
    const principal = await this.#repository.findPrincipal(hash);
    if (principal) this.#seen.set(hash, principal);
    else this.#seen.delete(hash);
    return principal;
  }

  /** What `authenticate` last said. The key may have been revoked since, which the caller must check. */
  recall(key: string): Principal | undefined {
    return this.#seen.get(digest(key));
  }
}

function present(row: ApiKeyRow): ApiKey {
  return {
    id: row.id,
    name: row.name,
    role: row.role as Role,
    hint: row.hint,
    created_at: row.createdAt.toISOString(),
    revoked_at: row.revokedAt?.toISOString() ?? null,
  };
}
