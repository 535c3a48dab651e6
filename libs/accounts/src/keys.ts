import { hash, randomBytes } from "node:crypto";
import {
  notFound,
  PatchbayError,
  type ApiKey,
  type ApiKeyInput,
  type CreatedApiKey,
  type Page,
  type PageInput,
  type Role,
} from "@patchbay/definitions";
import {
  createId,
  findPrincipal,
  listNewestFirst,
  lockWorkspace,
  type Database,
  type Principal,
  type rows,
} from "@patchbay/persistence";
import { LRUCache } from "lru-cache";

type NewApiKey = Pick<rows.ApiKey, "id" | "name" | "role" | "hash" | "hint">;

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
  readonly #seen = new LRUCache<string, Principal>({ max: 10_000 });

  constructor(database: Database) {
    this.#database = database;
  }

  async create(
    workspaceId: string,
    input: ApiKeyInput,
    commit = this.#database.transaction,
  ): Promise<CreatedApiKey> {
    const key = generateKey();
    const data = { ...toStoredKey(key, input), workspaceId };
    const stored = await commit(async ({ prisma }) => present(await prisma.apiKey.create({ data })));
    return { ...stored, key };
  }

  list(workspaceId: string, page: PageInput): Promise<Page<ApiKey>> {
    return listNewestFirst(this.#database.prisma.apiKey, workspaceId, page, present);
  }

  async revoke(workspaceId: string, id: string, commit = this.#database.transaction): Promise<ApiKey> {
    const key = await this.#database.prisma.apiKey.findFirst({ where: { id, workspaceId } });
    if (!key) throw notFound("key", id);
    if (key.revokedAt) return present(key);
    return commit(async (transaction) => {
      const { apiKey } = transaction.prisma;
      // Two admins who revoke each other take turns, so that one of them remains.
      await lockWorkspace(transaction, workspaceId);
      await transaction.afterCommit(() => this.#seen.delete(key.hash));
      const otherAdmins = { workspaceId, role: "admin", revokedAt: null, id: { not: id } };
      if (key.role === "admin" && (await apiKey.count({ where: otherAdmins })) === 0) {
        throw new PatchbayError(
          "CONFLICT",
          "This is the workspace's last admin key. Create another one first.",
        );
      }
      await apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } });
      return present(await apiKey.findUniqueOrThrow({ where: { id } }));
    });
  }

  /** Asks the database, so a key that any server revoked is refused. */
  async authenticate(key: string): Promise<Principal | undefined> {
    const hash = digest(key);
    const principal = await findPrincipal(this.#database, hash);
    if (principal) this.#seen.set(hash, principal);
    else this.#seen.delete(hash);
    return principal;
  }

  /** What `authenticate` last said. The key may have been revoked since, which the caller must check. */
  recall(key: string): Principal | undefined {
    return this.#seen.get(digest(key));
  }
}

function present(row: rows.ApiKey): ApiKey {
  return {
    id: row.id,
    name: row.name,
    role: row.role as Role,
    hint: row.hint,
    created_at: row.createdAt.toISOString(),
    revoked_at: row.revokedAt?.toISOString() ?? null,
  };
}
