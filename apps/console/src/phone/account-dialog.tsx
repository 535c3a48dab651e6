import { phoneAccountInputSchema, type PhoneAccount } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { codeOf } from "../api/errors.ts";
import { Fold } from "../forms/layout.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { toast } from "../ui/toast.tsx";

const DEFAULT_API_URL = phoneAccountInputSchema.shape.api_url.parse(undefined);

/** Each try has a secret of its own, so that a mistyped token never replaces one that live calls depend on. */
async function connect(account_sid: string, token: string, api_url: string): Promise<string> {
  const name = `TWILIO_${account_sid.slice(-6)}_${Date.now().toString(36)}`.toUpperCase();
  await client.secrets.put.mutate({ name, value: token, allowed_hosts: [new URL(api_url).hostname] });
  try {
    await client.phoneAccounts.connect.mutate({ account_sid, auth_token: `{{secrets.${name}}}`, api_url });
  } catch (error) {
    // With no answer, the account may be connected and need its secret.
    if (codeOf(error) === "BAD_REQUEST") await client.secrets.delete.mutate({ name });
    throw error;
  }
  return name;
}

export function AccountDialog({
  account,
  onClose,
}: {
  account?: PhoneAccount;
  onClose: () => void;
}): ReactNode {
  const [sid, setSid] = useState(account?.account_sid ?? "");
  const [token, setToken] = useState("");
  const [apiUrl, setApiUrl] = useState(account?.api_url ?? "");
  const save = useMutation({
    meta: { showsError: true },
    gcTime: 0,
    mutationFn: () => connect(sid, token, apiUrl || DEFAULT_API_URL),
    onSuccess(name) {
      toast.success(`Connected. The token is the secret ${name}`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={account ? "Change the auth token" : "Connect Twilio"}
      description="The token is stored as a secret that can only be sent to Twilio, and is never shown again."
      submitLabel="Connect"
      status={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <Field label="Account SID" hint="Under Account Info in Twilio's console.">
        <Input
          mono
          required
          disabled={account !== undefined}
          pattern="AC[0-9a-fA-F]{32}"
          title="AC and 32 hexadecimal digits"
          placeholder="AC…"
          value={sid}
          onValueChange={(text) => setSid(text.trim())}
        />
      </Field>
      <Field label="Auth token">
        <Input
          mono
          required
          className="[-webkit-text-security:disc]"
          value={token}
          onValueChange={(text) => setToken(text.trim())}
        />
      </Field>
      <Fold label="Another region" summary={[apiUrl !== DEFAULT_API_URL && apiUrl]}>
        <Field label="API URL">
          <Input
            mono
            type="url"
            placeholder={DEFAULT_API_URL}
            value={apiUrl}
            onValueChange={(text) => setApiUrl(text.trim())}
          />
        </Field>
      </Fold>
    </FormDialog>
  );
}
