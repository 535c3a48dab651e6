import {
  newPasswordSchema,
  PatchbayError,
  personNameSchema,
  type Invitation,
  type Role,
} from "@patchbay/definitions";
import type { rows } from "@patchbay/persistence";
import type { AccountsContext } from "./accounts-context.ts";
import type { Sessions } from "./sessions.ts";
import { headersOf, type Visit } from "./visit.ts";

const stillOpen = (): rows.Prisma.InvitationWhereInput => ({
  status: "pending",
  expiresAt: { gt: new Date() },
});

export interface InvitationOffer extends Invitation {
  workspace_name: string;
  has_account: boolean;
}

export class Invitations {
  readonly #context: AccountsContext;
  readonly #sessions: Sessions;

  constructor(context: AccountsContext, sessions: Sessions) {
    this.#context = context;
    this.#sessions = sessions;
  }

  /** Voids an earlier invitation of this email. The token is returned this once. */
  async create(
    visit: Visit,
    organizationId: string,
    invitee: { email: string; role: Role },
  ): Promise<{ token: string }> {
    const { id } = await this.#context.auth((api) =>
      api.createInvitation({ body: { ...invitee, organizationId }, headers: headersOf(visit) }),
    );
    return { token: id };
  }

  async list(workspaceId: string): Promise<Invitation[]> {
    const invitations = await this.#context.prisma.invitation.findMany({
      where: { organizationId: workspaceId, ...stillOpen() },
      orderBy: { createdAt: "desc" },
    });
    return invitations.map(present);
  }

  async revoke(workspaceId: string, email: string): Promise<void> {
    await this.#context.prisma.invitation.deleteMany({ where: { organizationId: workspaceId, email } });
  }

  async describe(token: string): Promise<InvitationOffer> {
    const invitation = await this.#context.prisma.invitation.findFirst({
      where: { id: token, ...stillOpen() },
      include: { workspace: true },
    });
    if (!invitation)
      throw new PatchbayError(
        "FORBIDDEN",
        "This invitation has been used, was revoked or has expired. Ask for a new one.",
      );
    const has_account = (await this.#context.users.find(invitation.email)) !== null;
    return { ...present(invitation), workspace_name: invitation.workspace.name, has_account };
  }

  /** A newcomer chooses a name and a password. Anyone else gives their own: a link never opens an existing account. */
  async accept(
    visit: Visit,
    { token, name, password }: { token: string; name?: string | undefined; password: string },
  ): Promise<{ workspace_id: string }> {
    const { email, has_account } = await this.describe(token);
    if (!has_account) {
      const problem =
        personNameSchema.safeParse(name ?? "").error ?? newPasswordSchema.safeParse(password).error;
      if (problem) throw new PatchbayError("BAD_REQUEST", problem.issues[0]?.message ?? problem.message);
      await this.#context.users.insert({
        name: name ?? "",
        email,
        passwordHash: await this.#context.hashPassword(password),
      });
      await this.#context.throttle.forgive(email);
    }
    const headers = headersOf(await this.#sessions.signIn(visit, { email, password }));
    const { member } = await this.#context.auth((api) =>
      api.acceptInvitation({ body: { invitationId: token }, headers }),
    );
    return { workspace_id: member.organizationId };
  }
}

function present({ email, role, expiresAt }: rows.Invitation): Invitation {
  return { email, role: role as Role, expires_at: expiresAt.toISOString() };
}
