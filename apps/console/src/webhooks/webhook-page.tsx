"use client";

import type { Webhook } from "@patchbay/definitions";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Pencil, Power, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { api, client } from "../api/api.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { Button } from "../ui/button.tsx";
import { useConfirm } from "../ui/confirm.tsx";
import { Notice } from "../ui/notice.tsx";
import { Facts, Page } from "../ui/page.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { DeliveryLog } from "./delivery-log.tsx";
import { describeEvents } from "./event-labels.ts";
import { WebhookDialog } from "./webhook-dialog.tsx";
import { WebhookStatus } from "./webhook-status.tsx";
import { WebhookUrl } from "./webhook-url.tsx";

export function WebhookPage(): ReactNode {
  const [{ id = "" }] = useQueryString();
  const query = useQuery(api.webhooks.get.queryOptions({ id }));
  const { data } = query;
  return (
    // The host alone, since a title goes into the browser's history and the rest may be a credential.
    <Page
      title={data ? new URL(data.url).host : "Webhook"}
      parent={{ label: "Webhooks", href: "/webhooks" }}
      badges={data && <WebhookStatus enabled={data.enabled} />}
      actions={data && <Actions webhook={data} />}
    >
      <QueryView query={query}>
        {({ url, events, enabled }) => (
          <>
            {!enabled && <Notice>Its events are kept, and sent once it is switched on.</Notice>}
            <Facts facts={{ URL: <WebhookUrl url={url} />, Events: describeEvents(events) }} />
            <DeliveryLog webhookId={id} />
          </>
        )}
      </QueryView>
    </Page>
  );
}

function Actions({ webhook }: { webhook: Webhook }): ReactNode {
  const { id, enabled } = webhook;
  const router = useRouter();
  const confirm = useConfirm();
  const [editing, setEditing] = useState(false);
  const update = useMutation(api.webhooks.update.mutationOptions());
  const remove = (): void =>
    confirm({
      title: "Delete this webhook?",
      description: "Its log goes too, with any events that have not been sent.",
      confirmLabel: "Delete",
      danger: true,
      action: () => client.webhooks.delete.mutate({ id }).then(() => router.replace("/webhooks")),
    });
  return (
    <>
      <Button size="sm" icon={Pencil} onClick={() => setEditing(true)}>
        Edit
      </Button>
      <Button
        size="sm"
        icon={Power}
        busy={update.isPending}
        onClick={() => update.mutate({ id, enabled: !enabled })}
      >
        {enabled ? "Switch off" : "Switch on"}
      </Button>
      <Button size="sm" icon={Trash2} className="text-danger" onClick={remove}>
        Delete
      </Button>
      {editing && <WebhookDialog webhook={webhook} onClose={() => setEditing(false)} />}
    </>
  );
}
