"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import {
  DeadLink,
  Doorway,
  DoorwayForm,
  EmailField,
  NameField,
  PasswordField,
} from "../../accounts/doorway.tsx";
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
    <Doorway
      title="Welcome to Patchbay"
      description="Create the owner's account. You can invite others afterwards."
    >
      <DoorwayForm
        submitLabel="Create account"
        status={setUp}
        onSubmit={(fields) => setUp.mutate({ token, ...fields })}
      >
        <NameField />
        <EmailField />
        <PasswordField isNew />
      </DoorwayForm>
    </Doorway>
  );
}
