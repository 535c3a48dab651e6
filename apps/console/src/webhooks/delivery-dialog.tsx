import type { Delivery, DeliveryAttempt } from "@patchbay/definitions";
import { useMutation, useQuery } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { followWhile } from "../api/refresh-interval.ts";
import { Group } from "../forms/layout.tsx";
import { formatDateTime, formatDuration } from "../lib/format.ts";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { JsonTree } from "../ui/json-tree.tsx";
import { Facts } from "../ui/page.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { toast } from "../ui/toast.tsx";
import { EVENT_LABELS } from "./event-labels.ts";
import { DeliveryStatus } from "./webhook-status.tsx";

export const answerOf = (attempt?: DeliveryAttempt): string =>
  attempt?.error ?? String(attempt?.status ?? "");

const ATTEMPT_COLUMNS: Column<DeliveryAttempt>[] = [
  { header: "Tried", className: "w-48", cell: ({ at }) => formatDateTime(at) },
  { header: "Answer", className: "py-2 whitespace-normal wrap-anywhere", cell: answerOf },
  {
    header: "Took",
    secondary: true,
    className: "w-24 text-right",
    cell: ({ duration_ms }) => formatDuration(duration_ms),
  },
];

export function DeliveryDialog({
  webhookId,
  id,
  onClose,
}: {
  webhookId: string;
  id: string;
  onClose: () => void;
}): ReactNode {
  const reference = { id: webhookId, delivery_id: id };
  const query = useQuery(
    api.webhooks.getDelivery.queryOptions(reference, {
      refetchInterval: followWhile(({ status }: Delivery) => status === "pending", 1000),
    }),
  );
  const isOff = useQuery(api.webhooks.get.queryOptions({ id: webhookId })).data?.enabled === false;
  const redeliver = useMutation(
    api.webhooks.redeliver.mutationOptions({
      onSuccess: () =>
        toast.success(isOff ? "It is sent once the webhook is switched on" : "Queued to be sent again"),
    }),
  );
  return (
    <Dialog
      wide
      title={query.data ? EVENT_LABELS[query.data.event.type] : "Event"}
      onClose={onClose}
      footer={
        query.data && (
          <Button icon={RotateCw} busy={redeliver.isPending} onClick={() => redeliver.mutate(reference)}>
            Send again
          </Button>
        )
      }
    >
      <QueryView query={query}>
        {({ status, event, attempts, due_at }) => (
          <>
            <Facts
              facts={{
                Status: <DeliveryStatus status={status} />,
                "Its webhook-id header": <code className="text-xs">{id}</code>,
                "Next try": due_at && (isOff ? "Once the webhook is switched on" : formatDateTime(due_at)),
              }}
            />
            {attempts.length > 0 && (
              <Table label="Tries" columns={ATTEMPT_COLUMNS} rows={attempts} rowKey={({ at }) => at} />
            )}
            <Group
              label="Event"
              actions={
                <CopyButton showLabel label="Copy the event" text={() => JSON.stringify(event, null, 2)} />
              }
            >
              <JsonTree value={event} className="rounded-md border bg-sunken px-2.5 py-1.5" />
            </Group>
          </>
        )}
      </QueryView>
    </Dialog>
  );
}
