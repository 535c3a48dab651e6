import { secretPatchSchema, type ListedSecret } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { issueAt, issuesOf } from "../api/errors.ts";
import { useAll } from "../api/use-all.ts";
import { useSettled } from "../forms/use-settled.ts";
import { ImpactView } from "../publishing/impact-view.tsx";
import { useImpact } from "../publishing/use-impact.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Textarea } from "../ui/input.tsx";
import { toast } from "../ui/toast.tsx";

const toList = (hosts: string): string[] => hosts.split(/[\s,;]+/).filter(Boolean);

export function SecretDialog({ secret, onClose }: { secret?: ListedSecret; onClose: () => void }): ReactNode {
  const [name, setName] = useState(secret?.name ?? "");
  const [value, setValue] = useState("");
  const [hosts, setHosts] = useState(secret?.allowed_hosts.join(", ") ?? "");
  const existing = useAll("secrets", !secret);
  const isTaken = !secret && existing.data?.some((other) => other.name === name);
  const editedHosts = String(toList(hosts)) === String(secret?.allowed_hosts) ? undefined : toList(hosts);
  const isEdited = !secret || value !== "" || editedHosts !== undefined;
  const settledHosts = useSettled(hosts);
  const patch = secretPatchSchema.safeParse({ name, allowed_hosts: toList(settledHosts) }).data;
  const changesHosts = secret && patch && String(patch.allowed_hosts) !== String(secret.allowed_hosts);
  const impact = useImpact(changesHosts ? [{ action: "secrets.update", ...patch }] : undefined);
  const isUnasked = secret !== undefined && hosts !== settledHosts;
  const save = useMutation({
    mutationFn() {
      if (!secret)
        return client.secrets.put.mutate({ name, value, allowed_hosts: toList(hosts), mode: "add" });
      // Only what was edited is sent: the rest may have changed since this dialog opened.
      return value === ""
        ? client.secrets.update.mutate({ name, allowed_hosts: toList(hosts) })
        : client.secrets.put.mutate({ name, value, allowed_hosts: editedHosts, mode: "change" });
    },
    meta: { showsError: true },
    // The value is in the mutation's closure, which should not outlive the dialog.
    gcTime: 0,
    onSuccess() {
      toast.success(`Saved ${name}`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={secret ? `Edit ${secret.name}` : "New secret"}
      description={!secret && "It is encrypted, and never shown again."}
      submitLabel="Save"
      disabled={isTaken === true || isUnasked || impact.holdsBack}
      status={{ isPending: save.isPending, error: issuesOf(save.error).length > 0 ? null : save.error }}
      onSubmit={isEdited ? save.mutate : onClose}
      onClose={onClose}
    >
      {!secret && (
        <Field
          label="Name"
          hint={
            <>
              Tools read it as <code>{`{{secrets.${name || "NAME"}}}`}</code>.
            </>
          }
          error={isTaken ? "A secret has this name. Use Edit in its row." : issueAt(save.error, "name")}
        >
          <Input
            mono
            required
            placeholder="CRM_API_KEY"
            value={name}
            onValueChange={(text) => setName(text.trim())}
          />
        </Field>
      )}
      <Field
        label="Value"
        hint={secret && "Leave it empty to keep the one that it has."}
        error={issueAt(save.error, "value")}
        warning={value !== value.trim() && "It starts or ends with white space, which is kept."}
      >
        {/* A password input would drop the line breaks of a private key. */}
        <Textarea
          mono
          required={!secret}
          autoComplete="off"
          className="[-webkit-text-security:disc]"
          value={value}
          onValueChange={setValue}
        />
      </Field>
      <Field
        label="Allowed hosts"
        hint="It is only ever sent to these."
        warning={
          (secret !== undefined || value !== "") &&
          hosts.trim() === "" &&
          "With none, any editor can send it to any host."
        }
        error={issueAt(save.error, "allowed_hosts")}
      >
        <Input mono placeholder="api.example.com, *.example.org" value={hosts} onValueChange={setHosts} />
      </Field>
      <ImpactView impact={impact} />
    </FormDialog>
  );
}
