import type { Role } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { RoleField } from "../members/role-field.tsx";
import { Button } from "../ui/button.tsx";
import { CopyField } from "../ui/copy-button.tsx";
import { Dialog, FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";

export function KeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("editor");
  const create = useMutation(api.keys.create.mutationOptions({ meta: { showsError: true }, gcTime: 0 }));
  if (create.data) {
    return (
      <Dialog
        title="Save your key"
        description="It is shown only now. Keep it on a server, never in a web page."
        onClose={onClose}
        footer={
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        }
      >
        <CopyField label="Copy the key" text={create.data.key} />
      </Dialog>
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
        <Input required maxLength={128} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <RoleField value={role} onChange={setRole} />
    </FormDialog>
  );
}
