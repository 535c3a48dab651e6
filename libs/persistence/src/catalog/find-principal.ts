import type { Role } from "@patchbay/definitions";
import type { Queryable } from "../queryable.ts";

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

export async function findPrincipal(database: Queryable, hash: string): Promise<Principal | undefined> {
  return (await database.query<Principal>(FIND_PRINCIPAL, [hash]))[0];
}
