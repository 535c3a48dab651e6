"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import {
  DeadLink,
  AccountScreen,
  AccountForm,
  EmailField,
  PasswordField,
} from "../../accounts/account-screen.tsx";
import { SPENDS_LINK, useLinkToken } from "../../accounts/use-link-token.ts";
import { api } from "../../api/api.ts";
import { Loading } from "../../ui/query-view.tsx";

export default function Recover(): ReactNode {
  const token = useLinkToken();
  const { data, error } = useQuery(api.account.checkRecovery.queryOptions({ token }));
  const recover = useMutation(
    api.account.recover.mutationOptions({ meta: SPENDS_LINK, onSuccess: () => location.replace("/") }),
  );
  if (error) return <DeadLink error={error} />;
  return (
    <AccountScreen title="Choose a new password" description="You will be signed out everywhere else.">
      {data ? (
        <AccountForm
          submitLabel="Set password"
          status={recover}
          onSubmit={({ password }) => recover.mutate({ token, password })}
        >
          <EmailField value={data.email} readOnly />
          <PasswordField isNew autoFocus />
        </AccountForm>
      ) : (
        <Loading />
      )}
    </AccountScreen>
  );
}
