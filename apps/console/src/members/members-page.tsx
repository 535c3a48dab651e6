"use client";

import type { Member, Role } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import { Plus, UserMinus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api, client } from "../api/api.ts";
import { humanize } from "../lib/format.ts";
import { useSession } from "../shell/session.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { actionsColumn, timeColumn } from "../ui/columns.tsx";
import { useConfirm } from "../ui/confirm.tsx";
import { Select } from "../ui/input.tsx";
import { Page } from "../ui/page.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { InviteDialog, OpenInvitations } from "./invitations.tsx";
import { ROLE_OPTIONS, ROLE_POWERS } from "./role-field.tsx";

export function MembersPage(): ReactNode {
  const { person, can } = useSession();
  const confirm = useConfirm();
  const [inviting, setInviting] = useState(false);
  const query = useQuery(api.members.list.queryOptions());

  const setRole = ({ id, name }: Member, role: Role): void =>
    confirm({
      title: `Change the role of ${name} to ${role}?`,
      description: ROLE_POWERS[role],
      confirmLabel: "Change role",
      action: () => client.members.setRole.mutate({ id, role }),
    });
  const remove = ({ id, name }: Member): void =>
    confirm({
      title: `Remove ${name}?`,
      description:
        "They lose access at once. API keys belong to the workspace, so revoke any that they know.",
      confirmLabel: "Remove",
      danger: true,
      action: () => client.members.remove.mutate({ id }),
    });

  const columns: Column<Member>[] = [
    {
      header: "Name",
      cell: ({ id, name }) => (
        <span className="font-medium">
          {name} {id === person.id && <Badge className="ml-1">You</Badge>}
        </span>
      ),
    },
    { header: "Email", secondary: true, cell: ({ email }) => email },
    timeColumn("Joined", ({ joined_at }) => joined_at, { secondary: true, className: "w-28" }),
    {
      header: "Role",
      className: "w-32",
      cell: (member) =>
        can("admin") ? (
          <Select
            aria-label={`Role of ${member.name}`}
            value={member.role}
            options={ROLE_OPTIONS}
            onValueChange={(role) => setRole(member, role)}
          />
        ) : (
          humanize(member.role)
        ),
    },
    actionsColumn(
      "w-14",
      (member) =>
        can("admin") && (
          <IconButton icon={UserMinus} label={`Remove ${member.name}`} onClick={() => remove(member)} />
        ),
    ),
  ];

  return (
    <Page
      title="Members"
      actions={
        can("admin") && (
          <Button size="sm" variant="primary" icon={Plus} onClick={() => setInviting(true)}>
            Invite
          </Button>
        )
      }
    >
      <QueryView query={query}>
        {(members) => <Table label="Members" columns={columns} rows={members} rowKey={({ id }) => id} />}
      </QueryView>
      {can("admin") && <OpenInvitations />}
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
    </Page>
  );
}
