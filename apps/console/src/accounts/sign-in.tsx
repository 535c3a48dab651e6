import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { AccountScreen, AccountForm, EmailField, PasswordField } from "./account-screen.tsx";

export function SignIn({ hasOwner, description }: { hasOwner: boolean; description?: string }): ReactNode {
  const signIn = useMutation(api.account.signIn.mutationOptions({ meta: { showsError: true } }));
  if (!hasOwner) {
    return (
      <AccountScreen
        title="Patchbay has no owner yet"
        description="Open the set-up link that the server printed when it started. Each start prints a new one until it is used."
      />
    );
  }
  return (
    <AccountScreen title="Sign in to Patchbay" description={description}>
      <AccountForm submitLabel="Sign in" status={signIn} onSubmit={signIn.mutate}>
        <EmailField autoFocus />
        <PasswordField />
      </AccountForm>
      <p className="text-center text-xs text-muted">
        Lost your password? Whoever runs this server can make you a link with{" "}
        <code className="whitespace-nowrap">npx --no -- patchbay owner recover</code>, in the folder that it
        was started from.
      </p>
    </AccountScreen>
  );
}
