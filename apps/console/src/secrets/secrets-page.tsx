"use client";

import type { ListedSecret } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import { LockKeyhole, Pencil, Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { api, client } from "../api/api.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { ChangeDialog } from "../publishing/change-dialog.tsx";
import { PARTS } from "../publishing/impact-view.tsx";
import { useSession } from "../shell/session.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { actionsColumn, timeColumn } from "../ui/columns.tsx";
import { Page } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";
import { SecretDialog } from "./secret-dialog.tsx";

const WRAPPING = "py-2 whitespace-normal wrap-anywhere";

function Hosts({ secret: { allowed_hosts } }: { secret: ListedSecret }): ReactNode {
  if (allowed_hosts.length === 0) return <Badge tone="warning">Any host</Badge>;
  return <code className="text-xs text-muted">{allowed_hosts.join(", ")}</code>;
}

function Users({ secret: { used_by } }: { secret: ListedSecret }): ReactNode {
  return (
    <div className="flex flex-wrap gap-x-3 gap-y-1">
      {used_by.length === 0 && <span className="text-muted">Nothing</span>}
      {used_by.map(({ type, id, name }) => (
        <Link key={id} href={PARTS[type].href(id)} prefetch={false} className="link">
          {name}
        </Link>
      ))}
    </div>
  );
}

const COLUMNS: Column<ListedSecret>[] = [
  {
    header: "Name",
    className: WRAPPING,
    cell: (secret) => (
      <>
        <code className="text-xs font-medium">{secret.name}</code>
        <div className="md:hidden">
          <Hosts secret={secret} />
          {secret.used_by.length > 0 && <Users secret={secret} />}
        </div>
      </>
    ),
  },
  {
    header: "Allowed hosts",
    secondary: true,
    className: WRAPPING,
    cell: (secret) => <Hosts secret={secret} />,
  },
  { header: "Used by", secondary: true, className: WRAPPING, cell: (secret) => <Users secret={secret} /> },
  timeColumn("Updated", ({ updated_at }) => updated_at, { secondary: true, className: "w-24 text-right" }),
];

export function SecretsPage(): ReactNode {
  const isAdmin = useSession().can("admin");
  const [deleting, setDeleting] = useState<string>();
  const [{ cursor }] = useQueryString();
  const [dialog, setDialog] = useState<{ secret?: ListedSecret }>();
  const query = useQuery(api.secrets.list.queryOptions({ cursor }));

  const actions = actionsColumn<ListedSecret>("w-22", (secret) => (
    <span className="flex justify-end">
      <IconButton icon={Pencil} label={`Edit ${secret.name}`} onClick={() => setDialog({ secret })} />
      <IconButton icon={Trash2} label={`Delete ${secret.name}`} onClick={() => setDeleting(secret.name)} />
    </span>
  ));

  return (
    <Page
      title="Secrets"
      actions={
        isAdmin && (
          <Button size="sm" variant="primary" icon={Plus} onClick={() => setDialog({})}>
            New secret
          </Button>
        )
      }
    >
      <div>
        <PagedTable
          label="Secrets"
          query={query}
          columns={isAdmin ? [...COLUMNS, actions] : COLUMNS}
          rowKey={({ name }) => name}
          empty={
            <EmptyState icon={LockKeyhole} title="No secrets yet">
              Admins keep API keys and tokens here. Tools use them by name, and no trace or model sees their
              values.
            </EmptyState>
          }
        />
      </div>
      {dialog && <SecretDialog secret={dialog.secret} onClose={() => setDialog(undefined)} />}
      {deleting !== undefined && (
        <ChangeDialog
          danger
          title={`Delete ${deleting}?`}
          description="It is gone at once, in calls under way too."
          submitLabel="Delete"
          changes={[{ action: "secrets.delete", name: deleting }]}
          action={() => client.secrets.delete.mutate({ name: deleting })}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </Page>
  );
}
