import type { Invitation, Role } from "@patchbay/definitions";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { humanize } from "../lib/format.ts";
import { IconButton } from "../ui/button.tsx";
import { actionsColumn, timeColumn } from "../ui/columns.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Section } from "../ui/page.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { ShownOnceDialog } from "../ui/shown-once-dialog.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { RoleField } from "./role-field.tsx";

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [email, setEmail] = useState("");
  const [role, setRole] = useState<Role>("editor");
  const invite = useMutation(
    api.invitations.create.mutationOptions({ meta: { showsError: true }, gcTime: 0 }),
  );
  if (invite.data) {
    return (
      <ShownOnceDialog
        title={`Send this link to ${email}`}
        description="It is shown only now, and works once, within 7 days."
        copyLabel="Copy the link"
        text={`${location.origin}/join#${invite.data.token}`}
        onClose={onClose}
      />
    );
  }
  return (
    <FormDialog
      title="Invite someone"
      description="You get a link to send them. Patchbay sends no mail."
      submitLabel="Create link"
      status={invite}
      onSubmit={() => invite.mutate({ email, role })}
      onClose={onClose}
    >
      <Field label="Email">
        <Input type="email" required value={email} onValueChange={setEmail} />
      </Field>
      <RoleField value={role} onChange={setRole} />
    </FormDialog>
  );
}

export function OpenInvitations(): ReactNode {
  const query = useQuery(api.invitations.list.queryOptions());
  const revoke = useMutation(api.invitations.revoke.mutationOptions());
  const columns: Column<Invitation>[] = [
    { header: "Email", cell: ({ email }) => email },
    timeColumn("Expires", ({ expires_at }) => expires_at, { secondary: true, className: "w-28" }),
    { header: "Role", className: "w-32", cell: ({ role }) => humanize(role) },
    actionsColumn("w-14", ({ email }) => (
      <IconButton
        icon={Trash2}
        label={`Revoke the invitation of ${email}`}
        onClick={() => revoke.mutate({ email })}
      />
    )),
  ];
  return (
    <QueryView query={query}>
      {(invitations) =>
        invitations.length > 0 && (
          <Section title="Open invitations">
            <Table
              label="Open invitations"
              columns={columns}
              rows={invitations}
              rowKey={({ email }) => email}
            />
          </Section>
        )
      }
    </QueryView>
  );
}
