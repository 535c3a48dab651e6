import { PatchbayError, type Member, type Role } from "@patchbay/definitions";
import { createId } from "@patchbay/persistence";
import type { AccountsContext } from "./accounts-context.ts";
import { headersOf, type Visit } from "./visit.ts";

export class Members {
  readonly #context: AccountsContext;

  constructor(context: AccountsContext) {
    this.#context = context;
  }

  async list(workspaceId: string): Promise<Member[]> {
    return (await this.#context.members.list(workspaceId)).map(
      ({ user: { id, name, email }, role, createdAt }) => ({
        id,
        name,
        email,
        role: role as Role,
        joined_at: createdAt.toISOString(),
      }),
    );
  }

  /** `null` removes the member. */
  async setRole(workspaceId: string, personId: string, role: Role | null): Promise<void> {
    const outcome = await this.#context.members.change(workspaceId, personId, role);
    if (outcome === "missing")
      throw new PatchbayError("NOT_FOUND", "This person is not a member of the workspace.");
    if (outcome === "last_admin")
      throw new PatchbayError(
        "CONFLICT",
        "This is the workspace's last admin. Make someone else an admin first.",
      );
  }

  /** The visitor becomes its admin. */
  async createWorkspace(visit: Visit, name: string): Promise<{ id: string }> {
    const body = { name, slug: createId("ws"), keepCurrentActiveOrganization: true };
    const { id } = await this.#context.auth((api) =>
      api.createOrganization({ body, headers: headersOf(visit) }),
    );
    return { id };
  }
}
