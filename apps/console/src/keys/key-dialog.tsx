import type { Role } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { RoleField } from "../members/role-field.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { ShownOnceDialog } from "../ui/shown-once-dialog.tsx";

export function KeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("editor");
  const create = useMutation(api.keys.create.mutationOptions({ meta: { showsError: true }, gcTime: 0 }));
  if (create.data) {
    return (
      <ShownOnceDialog
        title="Save your key"
        description="It is shown only now. Keep it on a server, never in a web page."
        copyLabel="Copy the key"
        text={create.data.key}
        onClose={onClose}
      />
    );
  }
  return (
    <FormDialog
      title="New API key"
      submitLabel="Create"
      status={create}
      onSubmit={() => create.mutate({ name, role })}
      onClose={onClose}
    >
      <Field label="Name" hint="What it is for.">
        <Input required maxLength={128} value={name} onValueChange={setName} />
      </Field>
      <RoleField value={role} onChange={setRole} />
    </FormDialog>
  );
}
