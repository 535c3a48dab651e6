import { AccountsContext } from "./accounts-context.ts";
import type { AccountsOptions } from "./accounts-options.ts";
import { Invitations } from "./invitations.ts";
import { Keys } from "./keys.ts";
import { Members } from "./members.ts";
import { Owner } from "./owner.ts";
import { Sessions } from "./sessions.ts";
import { Workspaces } from "./workspaces.ts";

/** Workspaces, and the people and API keys that act in them. Its services refuse with a `PatchbayError`. */
export interface Accounts {
  publicUrl: string | undefined;
  workspaces: Workspaces;
  keys: Keys;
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
    workspaces: new Workspaces(options.database),
    keys: new Keys(options.database),
    sessions,
    owner: new Owner(context, sessions),
    members: new Members(context),
    invitations: new Invitations(context, sessions),
  };
}
