import type { Batch, Recipient } from "@patchbay/definitions";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatDateTime, humanize } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { cn } from "../ui/cn.ts";

type Status = Recipient["status"];

/** In the order of the bar. */
const LOOKS: Record<Status, { label: string; meaning: string; tone: Tone; fill: string }> = {
  completed: {
    label: "Answered",
    meaning: "Someone picked up and reached the agent.",
    tone: "success",
    fill: "bg-success",
  },
  no_answer: {
    label: "No answer",
    meaning: "Nobody picked up, on the last try either.",
    tone: "warning",
    fill: "bg-warning",
  },
  busy: {
    label: "Line busy",
    meaning: "The line was busy on the last try.",
    tone: "warning",
    fill: "bg-warning/55",
  },
  failed: {
    label: "Could not dial",
    meaning: "The number could not be called. Its call has the cause.",
    tone: "danger",
    fill: "bg-danger",
  },
  unknown: {
    label: "May have rung",
    meaning: "The call never reached the agent, but their phone may have rung, so they are not called again.",
    tone: "danger",
    fill: "bg-danger/50",
  },
  cancelled: {
    label: "Cancelled",
    meaning: "The batch was cancelled, or the contact erased, first.",
    tone: "neutral",
    fill: "bg-muted",
  },
  calling: { label: "Calling", meaning: "Their call is under way.", tone: "accent", fill: "bg-accent" },
  waiting: {
    label: "Waiting",
    meaning: "They are still to be called, or tried again.",
    tone: "neutral",
    fill: "bg-line-strong",
  },
};
export const RECIPIENT_STATUSES = new Map(
  Object.entries(LOOKS).map(([status, { label }]) => [status as Status, label]),
);

export const meaningOf = (status: Status): string => LOOKS[status].meaning;

const BATCH_TONES = {
  running: "success",
  paused: "warning",
  cancelled: "neutral",
  completed: "neutral",
} as const;

export const nameOf = ({ name, created_at }: Batch): string =>
  name || `Batch of ${formatDateTime(created_at)}`;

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
        <li key={status}>
          <Link
            href={`${routes.batch(batch.id)}&status=${status}`}
            prefetch={false}
            scroll={false}
            title={meaningOf(status)}
            className="flex min-h-6 items-center gap-1.5 hover:underline"
          >
            <span className={cn("size-2 rounded-xs", LOOKS[status].fill)} />
            <span className="text-muted">{LOOKS[status].label}</span>{" "}
            <span className="font-medium tabular-nums">{count.toLocaleString()}</span>
          </Link>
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
      {LOOKS[status].label}
    </Badge>
  );
}
