import type { PageInput, Role } from "@patchbay/definitions";
import type { Queryable } from "../queryable.ts";
import type { ApiKey as ApiKeyRow } from "../generated/client.ts";
import { newestFirst } from "../sql/newest-first.ts";
import { lockWorkspace } from "../sql/lock-workspace.ts";

export type { ApiKeyRow };
export type NewApiKey = Pick<ApiKeyRow, "id" | "name" | "role" | "hash" | "hint">;

/** Whoever a request acts for. */
export interface Principal {
  workspaceId: string;
  role: Role;
  /** For an API key, its id. */
  credentialId: string;
}

const FIND_PRINCIPAL = {
  name: "find_principal",
  text: `SELECT workspace_id AS "workspaceId", role, id AS "credentialId"
         FROM api_keys WHERE hash = $1 AND revoked_at IS NULL`,
};

export class ApiKeyRepository {
  readonly #database: Queryable;

  constructor(database: Queryable) {
    this.#database = database;
  }

  insert(workspaceId: string, key: NewApiKey): Promise<ApiKeyRow> {
    return this.#database.prisma.apiKey.create({ data: { ...key, workspaceId } });
  }

  async findPrincipal(hash: string): Promise<Principal | undefined> {
    return (await this.#database.query<Principal>(FIND_PRINCIPAL, [hash]))[0];
  }

  list(workspaceId: string, page: PageInput): Promise<ApiKeyRow[]> {
    return this.#database.prisma.apiKey.findMany(newestFirst(workspaceId, page));
  }

  revoke(workspaceId: string, id: string): Promise<ApiKeyRow | "missing" | "last_admin"> {
    return this.#database.transaction(async (transaction) => {
      const { prisma } = transaction;
      // Two admins who revoke each other take turns, so that one of them remains.
      await lockWorkspace(transaction, workspaceId);
      const key = await prisma.apiKey.findFirst({ where: { id, workspaceId } });
      if (!key) return "missing";
      if (key.revokedAt) return key;
      const otherAdmins = { workspaceId, role: "admin", revokedAt: null, id: { not: id } };
      if (key.role === "admin" && (await prisma.apiKey.count({ where: otherAdmins })) === 0)
        return "last_admin";
      return prisma.apiKey.update({ where: { id }, data: { revokedAt: new Date() } });
    });
  }
}
