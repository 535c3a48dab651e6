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
import { enterWorkspace } from "../../api/chosen-workspace.ts";
import { Loading } from "../../ui/query-view.tsx";

export default function Join(): ReactNode {
  const token = useLinkToken();
  const { data: offer, error } = useQuery(api.invitations.describe.queryOptions({ token }));
  const accept = useMutation(
    api.invitations.accept.mutationOptions({
      meta: SPENDS_LINK,
      onSuccess: ({ workspace_id }) => enterWorkspace(workspace_id),
    }),
  );
  if (error) return <DeadLink error={error} />;
  if (!offer)
    return (
      <AccountScreen title="Invitation">
        <Loading />
      </AccountScreen>
    );
  return (
    <AccountScreen
      title={`Join ${offer.workspace_name}`}
      description={`Your role will be ${offer.role}. ${offer.has_account ? "Enter your password" : "Create your account"} to accept.`}
    >
      <AccountForm
        submitLabel="Join"
        status={accept}
        onSubmit={({ name, password }) => accept.mutate({ token, name, password })}
      >
        {!offer.has_account && <NameField />}
        <EmailField value={offer.email} readOnly />
        <PasswordField isNew={!offer.has_account} autoFocus={offer.has_account} />
      </AccountForm>
    </AccountScreen>
  );
}
