import { deliverySchema, type Delivery } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { timeColumn } from "../ui/columns.tsx";
import { FilterBar, SelectFilter } from "../ui/filters.tsx";
import { Section } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";
import { answerOf, DeliveryDialog } from "./delivery-dialog.tsx";
import { EVENT_LABELS } from "./event-labels.ts";
import { DeliveryStatus } from "./webhook-status.tsx";

const STATUSES = deliverySchema.shape.status.options;

export function DeliveryLog({ webhookId }: { webhookId: string }): ReactNode {
  const [{ cursor, delivery: opened, ...filter }, change] = useQueryString();
  const status = STATUSES.find((known) => known === filter.status);
  const query = useQuery(
    api.webhooks.listDeliveries.queryOptions({ id: webhookId, status, cursor }, { refetchInterval: 2000 }),
  );

  const columns: Column<Delivery>[] = [
    {
      header: "Event",
      className: "md:w-48",
      cell: (delivery) => (
        <button
          type="button"
          className="link py-1 font-medium"
          onClick={() => change({ delivery: delivery.id })}
        >
          {EVENT_LABELS[delivery.event.type]}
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
        <DeliveryDialog webhookId={webhookId} id={opened} onClose={() => change({ delivery: undefined })} />
      )}
    </Section>
  );
}
