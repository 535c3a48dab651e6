import { AccountsContext } from "./accounts-context.ts";
import type { AccountsOptions } from "./accounts-options.ts";
import { Invitations } from "./invitations.ts";
import { Members } from "./members.ts";
import { Owner } from "./owner.ts";
import { Sessions } from "./sessions.ts";

/** The people who use the console. Its services refuse with a `PatchbayError`. */
export interface Accounts {
  publicUrl: string | undefined;
  sessions: Sessions;
  owner: Owner;
  members: Members;
  invitations: Invitations;
}

export function createAccounts(options: AccountsOptions): Accounts {
  const context = new AccountsContext(options);
  const sessions = new Sessions(context);
  return {
    publicUrl: options.publicUrl,
    sessions,
    owner: new Owner(context, sessions),
    members: new Members(context),
    invitations: new Invitations(context, sessions),
  };
}
