"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import {
  DeadLink,
  AccountScreen,
  AccountForm,
  EmailField,
  NameField,
  PasswordField,
} from "../../accounts/account-screen.tsx";
import { SPENDS_LINK, useLinkToken } from "../../accounts/use-link-token.ts";
import { api } from "../../api/api.ts";

export default function Setup(): ReactNode {
  const token = useLinkToken();
  const { error } = useQuery(api.account.checkSetup.queryOptions({ token }));
  const setUp = useMutation(
    api.account.setUp.mutationOptions({ meta: SPENDS_LINK, onSuccess: () => location.replace("/") }),
  );
  if (error) return <DeadLink error={error} />;
  return (
    <AccountScreen
      title="Welcome to Patchbay"
      description="Create the owner's account. You can invite others afterwards."
    >
      <AccountForm
        submitLabel="Create account"
        status={setUp}
        onSubmit={(fields) => setUp.mutate({ token, ...fields })}
      >
        <NameField />
        <EmailField />
        <PasswordField isNew />
      </AccountForm>
    </AccountScreen>
  );
}
