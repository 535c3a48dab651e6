import type { Delivery } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { humanize } from "../lib/format.ts";
import { Badge } from "../ui/badge.tsx";

const TONES = { pending: "warning", delivered: "success", failed: "danger" } as const;

export function WebhookStatus({ enabled }: { enabled: boolean }): ReactNode {
  return (
    <Badge dot={enabled} tone={enabled ? "success" : "neutral"}>
      {enabled ? "On" : "Off"}
    </Badge>
  );
}

export function DeliveryStatus({ status }: Pick<Delivery, "status">): ReactNode {
  return <Badge tone={TONES[status]}>{humanize(status)}</Badge>;
}
