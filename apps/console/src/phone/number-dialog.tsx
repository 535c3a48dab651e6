import type { PhoneAccount, PhoneNumber } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { optionsWith } from "../agents/agent-select.tsx";
import { api } from "../api/api.ts";
import { issueAt } from "../api/errors.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Select } from "../ui/input.tsx";
import { Switch } from "../ui/switch.tsx";
import { usePublishedAgents } from "./caller-fields.tsx";
import { compactNumber, PhoneNumberField } from "./phone-number-field.tsx";

export function NumberDialog({
  number,
  accounts,
  onClose,
}: {
  number?: PhoneNumber;
  accounts: PhoneAccount[];
  onClose: () => void;
}): ReactNode {
  const [typed, setTyped] = useState(number?.number ?? "");
  const [accountId, setAccountId] = useState(number?.account_id ?? accounts[0]?.id ?? "");
  const [agentId, setAgentId] = useState(number?.agent_id ?? "");
  const [configures, setConfigures] = useState(true);
  const agents = usePublishedAgents();
  const save = useMutation(
    api.numbers.put.mutationOptions({ meta: { showsError: true }, onSuccess: onClose }),
  );
  const numberError = issueAt(save.error, "number");
  return (
    <FormDialog
      title={number?.number ?? "Add a number"}
      description={!number && "One that your Twilio account already has."}
      submitLabel="Save"
      status={{ isPending: save.isPending, error: numberError ? null : save.error }}
      onSubmit={() =>
        save.mutate({
          number: compactNumber(typed),
          account_id: accountId,
          agent_id: agentId || null,
          configure_carrier: configures,
          mode: number ? "change" : "add",
        })
      }
      onClose={onClose}
    >
      {!number && (
        <PhoneNumberField label="Number" error={numberError} value={typed} onValueChange={setTyped} />
      )}
      {accounts.length > 1 && (
        <Field label="Account">
          <Select
            value={accountId}
            onValueChange={setAccountId}
            options={accounts.map(({ id, account_sid }) => ({ value: id, label: account_sid }))}
          />
        </Field>
      )}
      <Field label="Answered by" hint="Only published agents are listed.">
        <Select
          value={agentId}
          onValueChange={setAgentId}
          options={optionsWith(agentId, agents, "Nobody: it only places calls")}
        />
      </Field>
      {agentId && (
        <Switch
          label="Point its webhooks at this server"
          hint="This replaces the ones that it has at Twilio."
          checked={configures}
          onCheckedChange={setConfigures}
        />
      )}
    </FormDialog>
  );
}
