import { PatchbayError, type Member, type Role } from "@patchbay/definitions";
import { createId, lockWorkspace } from "@patchbay/persistence";
import type { AccountsContext } from "./accounts-context.ts";
import { headersOf, type Visit } from "./visit.ts";

export class Members {
  readonly #context: AccountsContext;

  constructor(context: AccountsContext) {
    this.#context = context;
  }

  async list(workspaceId: string): Promise<Member[]> {
    const members = await this.#context.prisma.member.findMany({
      where: { organizationId: workspaceId },
      include: { user: true },
      orderBy: { id: "asc" },
    });
    return members.map(({ user: { id, name, email }, role, createdAt }) => ({
      id,
      name,
      email,
      role: role as Role,
      joined_at: createdAt.toISOString(),
    }));
  }

  /** `null` removes the member. */
  setRole(organizationId: string, userId: string, role: Role | null): Promise<void> {
    return this.#context.options.database.transaction(async (transaction) => {
      const { prisma } = transaction;
      // Two admins who remove each other take turns, so that one of them remains.
      await lockWorkspace(transaction, organizationId);
      const member = await prisma.member.findFirst({ where: { organizationId, userId } });
      if (!member) throw new PatchbayError("NOT_FOUND", "This person is not a member of the workspace.");
      if (member.role === "admin" && role !== "admin") {
        if ((await prisma.member.count({ where: { organizationId, role: "admin" } })) === 1)
          throw new PatchbayError(
            "CONFLICT",
            "This is the workspace's last admin. Make someone else an admin first.",
          );
        // They know the links that they made, and could come back in by one.
        await prisma.invitation.deleteMany({ where: { organizationId, inviterId: userId } });
      }
      if (role === null) await prisma.member.delete({ where: { id: member.id } });
      else await prisma.member.update({ where: { id: member.id }, data: { role } });
    });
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
