import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { Doorway, DoorwayForm, EmailField, PasswordField } from "./doorway.tsx";

export function SignIn({ hasOwner }: { hasOwner: boolean }): ReactNode {
  const signIn = useMutation(api.account.signIn.mutationOptions({ meta: { showsError: true } }));
  if (!hasOwner) {
    return (
      <Doorway
        title="Patchbay has no owner yet"
        description="Open the set-up link that the server printed when it started. Each start prints a new one until it is used."
      />
    );
  }
  return (
    <Doorway title="Sign in to Patchbay">
      <DoorwayForm submitLabel="Sign in" status={signIn} onSubmit={signIn.mutate}>
        <EmailField autoFocus />
        <PasswordField />
      </DoorwayForm>
      <p className="text-center text-xs text-muted">
        Lost your password? Whoever runs this server can make you a link with{" "}
        <code className="whitespace-nowrap">patchbay owner recover</code>.
      </p>
    </Doorway>
  );
}
