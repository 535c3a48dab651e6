import { PatchbayError, type ErrorCode } from "@patchbay/definitions";
import type { Database } from "@patchbay/persistence";
import type { AccountsOptions } from "./accounts-options.ts";
import type { Auth } from "./open-auth.ts";
import { Throttle } from "./throttle.ts";
import { Users } from "./users.ts";

const REFUSALS: Record<number, ErrorCode> = { 400: "BAD_REQUEST", 401: "UNAUTHORIZED", 403: "FORBIDDEN" };

export class AccountsContext {
  readonly options: AccountsOptions;
  readonly prisma: Database["prisma"];
  readonly users: Users;
  readonly throttle: Throttle;
  #auth: Promise<Auth> | undefined;

  constructor(options: AccountsOptions) {
    this.options = options;
    this.prisma = options.database.prisma;
    this.users = new Users(options.database);
    this.throttle = new Throttle(options.database);
  }

  /** Calls better-auth, and makes its refusals ours. It loads at the first use, so that no start waits for it. */
  async auth<Result>(call: (api: Auth["api"]) => Promise<Result>): Promise<Result> {
    const { api } = await this.#load();
    return call(api).catch((error: Error & { statusCode?: number }) => {
      const code = REFUSALS[error.statusCode ?? 0];
      throw code
        ? new PatchbayError(code, `${error.message.replaceAll("organization", "workspace")}.`)
        : error;
    });
  }

  async hashPassword(password: string): Promise<string> {
    const context = await (await this.#load()).$context;
    return this.throttle.enqueue(() => context.password.hash(password));
  }

  #load(): Promise<Auth> {
    return (this.#auth ??= import("./open-auth.ts").then(({ openAuth }) => openAuth(this.options)));
  }
}
