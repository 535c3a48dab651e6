import { hash, randomBytes } from "node:crypto";
import { PatchbayError } from "@patchbay/definitions";
import type { AccountsContext } from "./accounts-context.ts";
import { readRecoveryToken } from "./recovery-token.ts";
import type { Sessions } from "./sessions.ts";
import type { Visit } from "./visit.ts";

const staleSetup = (): PatchbayError =>
  new PatchbayError(
    "FORBIDDEN",
    "This set-up link has been used, or a later start of the server printed a new one.",
  );
const staleRecovery = (): PatchbayError =>
  new PatchbayError(
    "FORBIDDEN",
    "This link has been used, has expired or is for another server. Run 'npx --no -- patchbay owner recover' again.",
  );

/** The two ways in that only the server's operator can open. Each token follows a `#`, so no log holds it. */
export class Owner {
  readonly #context: AccountsContext;
  readonly #sessions: Sessions;

  constructor(context: AccountsContext, sessions: Sessions) {
    this.#context = context;
    this.#sessions = sessions;
  }

  async exists(): Promise<boolean> {
    return (await this.#context.users.find()) !== null;
  }

  /** Voids any earlier link. There is none once an owner exists. */
  async createSetupLink(url: string): Promise<string | undefined> {
    if (await this.exists()) return undefined;
    const token = randomBytes(24).toString("hex");
    await this.#context.users.replaceSetupToken(hash("sha256", token));
    return `${url}/setup#${token}`;
  }

  async checkSetupToken(token: string): Promise<void> {
    if (!(await this.#context.users.isSetupToken(hash("sha256", token)))) throw staleSetup();
  }

  async setUp(
    visit: Visit,
    { token, name, email, password }: Record<"token" | "name" | "email" | "password", string>,
  ): Promise<void> {
    await this.checkSetupToken(token);
    const passwordHash = await this.#context.hashPassword(password);
    if (!(await this.#context.users.insertOwner(hash("sha256", token), { name, email, passwordHash })))
      throw staleSetup();
    await this.#context.throttle.forgive(email);
    await this.#sessions.signIn(visit, { email, password });
  }

  async findRecovering(token: string): Promise<{ id: string; email: string; issuedAt: Date }> {
    const recovery = readRecoveryToken(this.#context.options.masterKey, token);
    if (!recovery) throw staleRecovery();
    const user = await this.#context.users.find(recovery.email);
    if (!user)
      throw new PatchbayError(
        "FORBIDDEN",
        `There is no account for ${recovery.email ?? "an owner yet: use the set-up link"}.`,
      );
    return { ...user, issuedAt: new Date(recovery.issuedAt) };
  }

  async recover(visit: Visit, { token, password }: { token: string; password: string }): Promise<void> {
    const { id, email, issuedAt } = await this.findRecovering(token);
    const passwordHash = await this.#context.hashPassword(password);
    if (!(await this.#context.users.resetPassword(id, { passwordHash, issuedAt }))) throw staleRecovery();
    await this.#context.throttle.forgive(email);
    await this.#sessions.signIn(visit, { email, password });
  }
}
