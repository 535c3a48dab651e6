"use client";

import type { Webhook } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import { Plus, Webhook as WebhookIcon } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { timeColumn } from "../ui/columns.tsx";
import { Page } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";
import { describeEvents } from "./event-labels.ts";
import { WebhookDialog } from "./webhook-dialog.tsx";
import { WebhookStatus } from "./webhook-status.tsx";
import { WebhookUrl } from "./webhook-url.tsx";

const COLUMNS: Column<Webhook>[] = [
  { header: "URL", cell: ({ url }) => <WebhookUrl url={url} /> },
  {
    header: "Events",
    secondary: true,
    className: "text-muted",
    cell: ({ events }) => describeEvents(events),
  },
  { header: "Status", className: "w-20", cell: ({ enabled }) => <WebhookStatus enabled={enabled} /> },
  timeColumn("Created", ({ created_at }) => created_at, { secondary: true, className: "w-28 text-right" }),
];

export function WebhooksPage(): ReactNode {
  const [{ cursor }] = useQueryString();
  const [creating, setCreating] = useState(false);
  const query = useQuery(api.webhooks.list.queryOptions({ cursor }));
  return (
    <Page
      title="Webhooks"
      actions={
        useSession().can("admin") && (
          <Button size="sm" variant="primary" icon={Plus} onClick={() => setCreating(true)}>
            New webhook
          </Button>
        )
      }
    >
      <div>
        <PagedTable
          label="Webhooks"
          query={query}
          columns={COLUMNS}
          rowKey={({ id }) => id}
          href={({ id }) => routes.webhook(id)}
          empty={
            <EmptyState icon={WebhookIcon} title="No webhooks yet">
              A webhook tells your server when a call ends, a run fails or a contact changes.
            </EmptyState>
          }
        />
      </div>
      {creating && <WebhookDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}
