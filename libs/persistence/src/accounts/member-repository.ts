import type { Role } from "@patchbay/definitions";
import type { Database } from "../database.ts";
import type { Invitation, Member, Prisma, User, Workspace } from "../generated/client.ts";
import { lockWorkspace } from "../sql/lock-workspace.ts";

const stillOpen = (): Prisma.InvitationWhereInput => ({ status: "pending", expiresAt: { gt: new Date() } });

export class MemberRepository {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async findRole(organizationId: string, userId: string): Promise<Role | undefined> {
    return (await this.#database.prisma.member.findFirst({ where: { organizationId, userId } }))?.role as
      Role | undefined;
  }

  listOfUser(userId: string): Promise<(Member & { workspace: Workspace })[]> {
    return this.#database.prisma.member.findMany({
      where: { userId },
      include: { workspace: true },
      orderBy: { organizationId: "asc" },
    });
  }

  list(organizationId: string): Promise<(Member & { user: User })[]> {
    return this.#database.prisma.member.findMany({
      where: { organizationId },
      include: { user: true },
      orderBy: { id: "asc" },
    });
  }

  /** Gives a member a role or, with `null`, removes them. */
  change(
    organizationId: string,
    userId: string,
    role: Role | null,
  ): Promise<"changed" | "missing" | "last_admin"> {
    return this.#database.transaction(async (transaction) => {
      const { prisma } = transaction;
      // Two admins who remove each other take turns, so that one of them remains.
      await lockWorkspace(transaction, organizationId);
      const member = await prisma.member.findFirst({ where: { organizationId, userId } });
      if (!member) return "missing";
      if (member.role === "admin" && role !== "admin") {
        if ((await prisma.member.count({ where: { organizationId, role: "admin" } })) === 1)
          return "last_admin";
        // They know the links that they made, and could come back in by one.
        await prisma.invitation.deleteMany({ where: { organizationId, inviterId: userId } });
      }
      if (role === null) await prisma.member.delete({ where: { id: member.id } });
      else await prisma.member.update({ where: { id: member.id }, data: { role } });
      return "changed";
    });
  }

  findInvitation(id: string): Promise<(Invitation & { workspace: Workspace }) | null> {
    return this.#database.prisma.invitation.findFirst({
      where: { id, ...stillOpen() },
      include: { workspace: true },
    });
  }

  listInvitations(organizationId: string): Promise<Invitation[]> {
    return this.#database.prisma.invitation.findMany({
      where: { organizationId, ...stillOpen() },
      orderBy: { createdAt: "desc" },
    });
  }

  async deleteInvitations(organizationId: string, email: string): Promise<void> {
    await this.#database.prisma.invitation.deleteMany({ where: { organizationId, email } });
  }
}
