import { createId, type Database, type rows } from "@patchbay/persistence";

interface NewUser {
  name: string;
  email: string;
  passwordHash: string;
}

const SETUP_TOKEN = "setup_token";

/** The writes to better-auth's tables that must be all or nothing. */
export class Users {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** With no email, the owner: the first user. */
  find(email?: string): Promise<{ id: string; email: string } | null> {
    return this.#database.prisma.user.findFirst({
      where: { email },
      orderBy: { id: "asc" },
      select: { id: true, email: true },
    });
  }

  async replaceSetupToken(digest: string): Promise<void> {
    const setting = { name: SETUP_TOKEN, value: digest };
    await this.#database.prisma.setting.upsert({
      where: { name: SETUP_TOKEN },
      create: setting,
      update: setting,
    });
  }

  async isSetupToken(digest: string): Promise<boolean> {
    return (await this.#database.prisma.setting.count({ where: { name: SETUP_TOKEN, value: digest } })) > 0;
  }

  /** Spends the set-up token on an admin of every workspace there is. Of several at once, one succeeds. */
  insertOwner(digest: string, user: NewUser): Promise<boolean> {
    return this.#database.transaction(async ({ prisma }) => {
      const spent = await prisma.setting.deleteMany({ where: { name: SETUP_TOKEN, value: digest } });
      if (spent.count === 0 || (await prisma.user.count()) > 0) return false;
      const workspaces = await prisma.workspace.findMany({ select: { id: true } });
      if (workspaces.length === 0) {
        workspaces.push(
          await prisma.workspace.create({ data: { id: createId("ws"), name: "Default", slug: "default" } }),
        );
      }
      const members = workspaces.map(({ id }) => ({
        id: createId("member"),
        organizationId: id,
        role: "admin",
      }));
      await prisma.user.create({ data: { ...toUserData(user), members: { create: members } } });
      return true;
    });
  }

  /** Does nothing if the email is taken. */
  async insert(user: NewUser): Promise<void> {
    await this.#database.prisma.user.create({ data: toUserData(user) }).catch((error: { code?: string }) => {
      if (error.code !== "P2002") throw error;
    });
  }

  /** Sets a password that has not changed since `issuedAt`, and ends the user's sessions. */
  resetPassword(
    userId: string,
    { passwordHash, issuedAt }: { passwordHash: string; issuedAt: Date },
  ): Promise<boolean> {
    return this.#database.transaction(async ({ prisma }) => {
      const { count } = await prisma.account.updateMany({
        where: { userId, updatedAt: { lt: issuedAt } },
        // The link may come from a machine whose clock is ahead, and must still work only once.
        data: { password: passwordHash, updatedAt: new Date(Math.max(Date.now(), issuedAt.getTime())) },
      });
      if (count > 0) await prisma.session.deleteMany({ where: { userId } });
      return count > 0;
    });
  }
}

function toUserData({ name, email, passwordHash }: NewUser): rows.Prisma.UserCreateInput {
  const id = createId("user");
  const account = {
    id: createId("account"),
    accountId: id,
    providerId: "credential",
    password: passwordHash,
  };
  return { id, name, email, accounts: { create: account } };
}
