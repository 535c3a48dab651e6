import type { Batch, Recipient } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { humanize } from "../lib/format.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { cn } from "../ui/cn.ts";

type Status = Recipient["status"];

/** In the order of the bar. */
const LOOKS: Record<Status, { tone: Tone; fill: string }> = {
  completed: { tone: "success", fill: "bg-success" },
  no_answer: { tone: "warning", fill: "bg-warning" },
  busy: { tone: "warning", fill: "bg-warning/55" },
  failed: { tone: "danger", fill: "bg-danger" },
  unknown: { tone: "danger", fill: "bg-danger/50" },
  cancelled: { tone: "neutral", fill: "bg-muted" },
  calling: { tone: "accent", fill: "bg-accent" },
  waiting: { tone: "neutral", fill: "bg-line-strong" },
};
const BATCH_TONES = {
  running: "success",
  paused: "warning",
  cancelled: "neutral",
  completed: "neutral",
} as const;

export const finishedIn = ({ total, waiting, calling }: Batch): number => total - waiting - calling;

/** Calls that are under way outlast a pause or a cancellation. */
export const isMoving = ({ status, calling }: Batch): boolean => status === "running" || calling > 0;

function sharesOf({ outcomes, calling, waiting }: Batch): { status: Status; count: number }[] {
  const counts = { ...outcomes, calling, waiting };
  return (Object.keys(LOOKS) as Status[])
    .map((status) => ({ status, count: counts[status] }))
    .filter(({ count }) => count > 0);
}

export function ProgressBar({ batch, className }: { batch: Batch; className?: string }): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label="Recipients with an outcome"
      aria-valuemax={batch.total}
      aria-valuenow={finishedIn(batch)}
      className={cn("flex h-1.5 gap-px overflow-hidden rounded-full", className)}
    >
      {sharesOf(batch).map(({ status, count }) => (
        <span
          key={status}
          className={cn("min-w-0.5 basis-0 transition-[flex-grow]", LOOKS[status].fill)}
          style={{ flexGrow: count }}
        />
      ))}
    </div>
  );
}

export function ProgressLegend({ batch }: { batch: Batch }): ReactNode {
  return (
    <ul aria-label="Outcomes" className="mt-2.5 flex flex-wrap gap-x-5 gap-y-1">
      {sharesOf(batch).map(({ status, count }) => (
        <li key={status} className="flex items-center gap-1.5">
          <span className={cn("size-2 rounded-xs", LOOKS[status].fill)} />
          <span className="text-muted">{humanize(status)}</span>{" "}
          <span className="font-medium tabular-nums">{count.toLocaleString()}</span>
        </li>
      ))}
    </ul>
  );
}

export function BatchStatus({ batch: { status, error } }: { batch: Batch }): ReactNode {
  return (
    <Badge dot={status === "running"} tone={status === "paused" && error ? "danger" : BATCH_TONES[status]}>
      {humanize(status)}
    </Badge>
  );
}

export function RecipientStatus({ status }: { status: Status }): ReactNode {
  return (
    <Badge dot={status === "calling"} tone={LOOKS[status].tone}>
      {humanize(status)}
    </Badge>
  );
}
