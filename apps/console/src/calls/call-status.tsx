import type { CallSummary } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { humanize } from "../lib/format.ts";
import { Badge } from "../ui/badge.tsx";

const TONES = { pending: "warning", active: "success", ended: "neutral" } as const;

export function CallStatus({ call: { status, model_failed } }: { call: CallSummary }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1 py-1">
      <Badge dot={status !== "ended"} tone={TONES[status]}>
        {humanize(status)}
      </Badge>
      {model_failed && <Badge tone="danger">Model failed</Badge>}
    </span>
  );
}
