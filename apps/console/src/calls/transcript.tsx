import type { Item, Run } from "@patchbay/definitions";
import { ArrowRightLeft, ChevronRight, Wrench } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { formatDateTime, formatDuration } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { RunDetails } from "../runs/run-details.tsx";
import { RunStatus } from "../runs/run-status.tsx";
import { describeTrigger } from "../runs/describe-trigger.ts";
import { Badge } from "../ui/badge.tsx";
import { cn } from "../ui/cn.ts";
import { Notice } from "../ui/notice.tsx";
import { toTimeline, type TimelineEntry } from "./to-timeline.ts";

const SPEAKERS = { user: "Person", assistant: "Agent", system: "System" };

/** What was said in a call, with each run's trace where it happened. */
export function Transcript({ call }: { call: { items: Item[]; runs: Run[] } }): ReactNode {
  const asked = call.runs.filter(({ trigger }) => trigger === "tool_call");
  const onlyRun = asked.length === 1 ? asked[0] : undefined;
  return (
    <ol aria-label="Transcript" className="flex flex-col gap-2.5">
      {toTimeline(call).map((entry) => (
        <li key={entry.id}>
          <Entry entry={entry} onlyRun={onlyRun} />
        </li>
      ))}
    </ol>
  );
}

function Entry({ entry, onlyRun }: { entry: TimelineEntry; onlyRun: Run | undefined }): ReactNode {
  switch (entry.type) {
    case "run":
      return <RunEntry run={entry.run} startsOpen={entry.run === onlyRun || entry.run.status === "failed"} />;
    case "message":
      return (
        <div
          className={cn(
            "w-fit max-w-[85%] rounded-lg px-3 py-2",
            entry.role === "user" ? "ml-auto bg-accent-soft" : "bg-hover",
          )}
        >
          <p title={formatDateTime(entry.created_at)} className="text-xs text-muted">
            {SPEAKERS[entry.role]}
            {entry.interrupted && ", interrupted"}
          </p>
          <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
            {entry.text}
          </p>
        </div>
      );
    case "tool_call":
      return (
        <Notice tone={entry.result ? "warning" : "neutral"} title={`The model asked for ${entry.name}`}>
          {entry.result ?? "It has not run."}
        </Notice>
      );
    case "handoff":
      return (
        <div className="py-1 text-center text-xs text-muted">
          <ArrowRightLeft className="mr-1.5 inline size-3.5" />
          Handed to{" "}
          <Link href={routes.agent(entry.agent_id)} className="link underline">
            {entry.agent_name}
          </Link>
          {entry.summary && <p className="mt-1 wrap-anywhere">{entry.summary}</p>}
        </div>
      );
    case "error":
      return <Notice tone="danger">{entry.message}</Notice>;
  }
}

function RunEntry({ run, startsOpen }: { run: Run; startsOpen: boolean }): ReactNode {
  const [toggled, setToggled] = useState<boolean>();
  const open = toggled ?? startsOpen;
  return (
    <div className="rounded-lg border">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setToggled(!open)}
        className="flex min-h-10 w-full items-center gap-2 rounded-lg px-2.5 text-left hover:bg-sunken"
      >
        <ChevronRight className={cn("size-3.5 text-muted transition-transform", open && "rotate-90")} />
        <Wrench className="size-3.5 text-muted max-sm:hidden" />
        <span className="truncate font-mono text-xs font-medium">{run.tool_name}</span>
        {run.trigger !== "tool_call" && <Badge>{describeTrigger(run)}</Badge>}
        <span className="ml-auto text-xs whitespace-nowrap text-muted tabular-nums">
          {run.status !== "running" && formatDuration(run.duration_ms)}
        </span>
        <RunStatus run={run} />
      </button>
      {open && (
        <div className="flex flex-col gap-2 px-3 pb-3">
          <RunDetails run={run} />
          <Link href={routes.run(run.id)} className="link w-fit text-xs">
            Open this run
          </Link>
        </div>
      )}
    </div>
  );
}
