import { roleAllows, type Membership, type Person, type Role } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import { createContext, use, useEffect, useState, type ReactNode } from "react";
import { AccountScreen } from "../accounts/account-screen.tsx";
import { SignInAgain } from "../accounts/sign-in-again.tsx";
import { SignIn } from "../accounts/sign-in.tsx";
import { signOut } from "../accounts/sign-out.ts";
import { client } from "../api/api.ts";
import { chooseWorkspace, chosenWorkspace, enterWorkspace } from "../api/chosen-workspace.ts";
import { SESSION_KEY } from "../api/query-client.ts";
import { Button } from "../ui/button.tsx";
import { ErrorState } from "../ui/query-view.tsx";

export interface Session {
  person: Person;
  workspace: Membership;
  workspaces: Membership[];
  /** Whether the person has this role or a higher one. It only hides what the server would refuse. */
  can: (least: Role) => boolean;
}

const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return use(SessionContext) as Session;
}

/** Shows its children to a member of a workspace, and sign-in to anyone else, at the same address. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: SESSION_KEY,
    queryFn: () => client.account.session.query(),
  });
  const [session, setSession] = useState<Session>();
  const signedIn = data?.session;

  useEffect(() => {
    const workspace =
      signedIn?.workspaces.find(({ id }) => id === chosenWorkspace()) ?? signedIn?.workspaces[0];
    if (!signedIn || !workspace) return;
    const isElsewhere =
      session && (session.workspace.id !== workspace.id || session.person.id !== signedIn.person.id);
    if (isElsewhere) return enterWorkspace(workspace.id);
    chooseWorkspace(workspace.id);
    setSession({ ...signedIn, workspace, can: (least) => roleAllows(workspace.role, least) });
  }, [signedIn]);

  if (!data)
    return (
      error && (
        <main className="pt-[20vh]">
          <ErrorState error={error} onRetry={refetch} />
        </main>
      )
    );
  if (signedIn?.workspaces.length === 0) {
    return (
      <AccountScreen
        title="You are in no workspace"
        description={`Ask an admin for an invitation for ${signedIn.person.email}.`}
      >
        <Button onClick={() => void signOut()}>Sign out</Button>
      </AccountScreen>
    );
  }
  return (
    <>
      {!signedIn && (session ? <SignInAgain /> : <SignIn hasOwner={data.has_owner} />)}
      {/* Hidden rather than removed when a session runs out, so that unsaved work is there after signing in. */}
      {session && (
        <div hidden={!signedIn}>
          <SessionContext value={session}>{children}</SessionContext>
        </div>
      )}
    </>
  );
}
