import { PatchbayError, type Membership, type Person, type Role } from "@patchbay/definitions";
import type { Principal } from "@patchbay/persistence";
import type { AccountsContext } from "./accounts-context.ts";
import { headersOf, keepCookies, type Visit } from "./visit.ts";

export class Sessions {
  readonly #context: AccountsContext;

  constructor(context: AccountsContext) {
    this.#context = context;
  }

  /** Returns the new session's cookie, for acting as the person within this same request. */
  async signIn(visit: Visit, body: { email: string; password: string }): Promise<Pick<Visit, "cookie">> {
    const answer = await this.#context.throttle.attempt({ email: body.email, address: visit.address }, () =>
      this.#context.auth((api) => api.signInEmail({ body, returnHeaders: true })),
    );
    keepCookies(visit, answer);
    return {
      cookie: answer.headers
        .getSetCookie()
        .map((line) => line.split(";")[0])
        .join("; "),
    };
  }

  async signOut(visit: Visit): Promise<void> {
    keepCookies(
      visit,
      await this.#context.auth((api) => api.signOut({ headers: headersOf(visit), returnHeaders: true })),
    );
  }

  /** Who is signed in, and where they belong. Asking prolongs the session. */
  async describe(visit: Visit): Promise<{ person: Person; workspaces: Membership[] } | null> {
    const session = keepCookies(
      visit,
      await this.#context.auth((api) => api.getSession({ headers: headersOf(visit), returnHeaders: true })),
    );
    if (!session) return null;
    const { id, name, email } = session.user;
    const memberships = await this.#context.prisma.member.findMany({
      where: { userId: id },
      include: { workspace: true },
      orderBy: { organizationId: "asc" },
    });
    const workspaces = memberships.map(({ workspace, role }) => ({
      id: workspace.id,
      name: workspace.name,
      is_sample: workspace.isSample,
      role: role as Role,
    }));
    return { person: { id, name, email }, workspaces };
  }

  async requirePerson(visit: Pick<Visit, "cookie">): Promise<Person> {
    const session = await this.#context.auth((api) =>
      api.getSession({ headers: headersOf(visit), query: { disableRefresh: true } }),
    );
    if (!session) throw new PatchbayError("UNAUTHORIZED", "You are signed out. Sign in again.");
    return session.user;
  }

  /** Nothing is cached, so a removal or a new role holds from the next request on, at every server. */
  async authenticate(visit: Pick<Visit, "cookie">, workspaceId: string): Promise<Principal> {
    const { id } = await this.requirePerson(visit);
    const member = await this.#context.prisma.member.findFirst({
      where: { organizationId: workspaceId, userId: id },
    });
    if (!member) throw new PatchbayError("FORBIDDEN", "You are not a member of this workspace.");
    return { workspaceId, role: member.role as Role, credentialId: `${id} ${workspaceId}` };
  }

  /** Also ends the person's other sessions. */
  async changePassword(
    visit: Visit,
    passwords: { currentPassword: string; newPassword: string },
  ): Promise<void> {
    const { email } = await this.requirePerson(visit);
    const request = {
      body: { ...passwords, revokeOtherSessions: true },
      headers: headersOf(visit),
      returnHeaders: true,
    } as const;
    const answer = await this.#context.throttle.attempt({ email, address: visit.address }, () =>
      this.#context.auth((api) => api.changePassword(request)),
    );
    keepCookies(visit, answer);
  }
}
