import type { CallStatus as Status } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { humanize } from "../lib/format.ts";
import { Badge } from "../ui/badge.tsx";

const TONES = { pending: "warning", active: "success", ended: "neutral" } as const;

export function CallStatus({ status }: { status: Status }): ReactNode {
  return (
    <Badge dot={status !== "ended"} tone={TONES[status]}>
      {humanize(status)}
    </Badge>
  );
}
