"use client";

import type { ApiKey } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import { KeyRound, Plus, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api, client } from "../api/api.ts";
import { humanize } from "../lib/format.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { useSession } from "../shell/session.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { actionsColumn, timeColumn } from "../ui/columns.tsx";
import { useConfirm } from "../ui/confirm.tsx";
import { Page } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";
import { KeyDialog } from "./key-dialog.tsx";

export function KeysPage(): ReactNode {
  const { can } = useSession();
  const confirm = useConfirm();
  const [{ cursor }] = useQueryString();
  const [creating, setCreating] = useState(false);
  const query = useQuery(api.keys.list.queryOptions({ cursor }));

  const revoke = ({ id, name }: ApiKey): void =>
    confirm({
      title: `Revoke ${name}?`,
      description: "Whatever uses it is refused from its next request on. This cannot be undone.",
      confirmLabel: "Revoke",
      danger: true,
      action: () => client.keys.revoke.mutate({ id }),
    });
  const columns: Column<ApiKey>[] = [
    { header: "Name", cell: ({ name }) => <span className="font-medium">{name}</span> },
    {
      header: "Key",
      secondary: true,
      className: "w-32",
      cell: ({ hint }) => <code className="text-xs text-muted">…{hint}</code>,
    },
    {
      header: "Role",
      className: "w-24",
      cell: ({ role, revoked_at }) => (revoked_at ? <Badge>Revoked</Badge> : humanize(role)),
    },
    timeColumn("Created", ({ created_at }) => created_at, { secondary: true, className: "w-28 text-right" }),
    actionsColumn(
      "w-14",
      (key) =>
        !key.revoked_at && (
          <IconButton icon={Trash2} label={`Revoke ${key.name}`} onClick={() => revoke(key)} />
        ),
    ),
  ];

  return (
    <Page
      title="API keys"
      actions={
        can("admin") && (
          <Button size="sm" variant="primary" icon={Plus} onClick={() => setCreating(true)}>
            New key
          </Button>
        )
      }
    >
      <div>
        <PagedTable
          label="API keys"
          query={query}
          columns={columns}
          rowKey={({ id }) => id}
          empty={
            <EmptyState icon={KeyRound} title="No API keys yet">
              A key lets the SDK, the command line or your own server act in this workspace.
            </EmptyState>
          }
        />
      </div>
      {creating && <KeyDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}
