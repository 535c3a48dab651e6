import { deliverySchema, type Delivery, type DeliveryAttempt } from "@patchbay/definitions";
import { useMutation, useQuery } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { Group } from "../forms/layout.tsx";
import { formatDateTime, formatDuration } from "../lib/format.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { Button } from "../ui/button.tsx";
import { timeColumn } from "../ui/columns.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { FilterBar, SelectFilter } from "../ui/filters.tsx";
import { JsonTree } from "../ui/json-tree.tsx";
import { Facts, Section } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { toast } from "../ui/toast.tsx";
import { DeliveryStatus } from "./webhook-status.tsx";

const STATUSES = deliverySchema.shape.status.options;

const answerOf = (attempt?: DeliveryAttempt): string => attempt?.error ?? String(attempt?.status ?? "");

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

export function DeliveryLog({ webhookId }: { webhookId: string }): ReactNode {
  const [{ cursor, ...filter }] = useQueryString();
  const status = STATUSES.find((known) => known === filter.status);
  const query = useQuery(
    api.webhooks.listDeliveries.queryOptions({ id: webhookId, status, cursor }, { refetchInterval: 2000 }),
  );
  const [opened, setOpened] = useState<Delivery>();
  // It stays open when newer events push it off the page.
  const latest = query.data?.items.find(({ id }) => id === opened?.id);
  if (latest && latest !== opened) setOpened(latest);

  const columns: Column<Delivery>[] = [
    {
      header: "Event",
      className: "md:w-48",
      cell: (delivery) => (
        <button type="button" className="link py-1 font-medium" onClick={() => setOpened(delivery)}>
          {delivery.event.type}
        </button>
      ),
    },
    { header: "Status", className: "w-26", cell: (delivery) => <DeliveryStatus status={delivery.status} /> },
    {
      header: "Tries",
      secondary: true,
      className: "w-16 tabular-nums",
      cell: ({ attempts }) => attempts.length,
    },
    {
      header: "Last answer",
      secondary: true,
      className: "text-muted",
      cell: ({ attempts }) => answerOf(attempts.at(-1)),
    },
    timeColumn("When", ({ event }) => event.timestamp, { className: "w-24 text-right" }),
  ];
  return (
    <Section title="Deliveries">
      <FilterBar names={["status"]}>
        <SelectFilter name="status" label="Status" options={STATUSES} />
      </FilterBar>
      <PagedTable
        label="Deliveries"
        query={query}
        columns={columns}
        rowKey={({ id }) => id}
        empty={<EmptyState title={status ? `No ${status} deliveries` : "No events yet"} />}
      />
      {opened && (
        <DeliveryDialog webhookId={webhookId} delivery={opened} onClose={() => setOpened(undefined)} />
      )}
    </Section>
  );
}

function DeliveryDialog({
  webhookId,
  delivery: { id, status, event, attempts, due_at },
  onClose,
}: {
  webhookId: string;
  delivery: Delivery;
  onClose: () => void;
}): ReactNode {
  const redeliver = useMutation(
    api.webhooks.redeliver.mutationOptions({ onSuccess: () => toast.success("Queued to be sent again") }),
  );
  return (
    <Dialog
      wide
      title={event.type}
      onClose={onClose}
      footer={
        <Button
          icon={RotateCw}
          busy={redeliver.isPending}
          onClick={() => redeliver.mutate({ id: webhookId, delivery_id: id })}
        >
          Send again
        </Button>
      }
    >
      <Facts
        facts={{
          Status: <DeliveryStatus status={status} />,
          "webhook-id": <code className="text-xs">{id}</code>,
          "Next try": due_at && formatDateTime(due_at),
        }}
      />
      {attempts.length > 0 && (
        <Table label="Tries" columns={ATTEMPT_COLUMNS} rows={attempts} rowKey={({ at }) => at} />
      )}
      <Group
        label="Event"
        actions={<CopyButton showLabel label="Copy the event" text={() => JSON.stringify(event, null, 2)} />}
      >
        <JsonTree value={event} className="rounded-md border bg-sunken px-2.5 py-1.5" />
      </Group>
    </Dialog>
  );
}
