import type { Run } from "@patchbay/definitions";
import { ChevronRight, Wrench } from "lucide-react";
import { useState, type ReactNode } from "react";
import { formatDuration } from "../lib/format.ts";
import { describeTrigger } from "../runs/describe-trigger.ts";
import { TraceView } from "../traces/trace-view.tsx";
import { Badge } from "../ui/badge.tsx";
import { cn } from "../ui/cn.ts";

/** A reversed column stays scrolled to its end as lines arrive, unless the reader has scrolled up. */
export function Log({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      role="log"
      aria-label="Transcript"
      tabIndex={0}
      className="relative flex min-h-40 flex-1 flex-col-reverse overflow-y-auto -outline-offset-2 max-lg:max-h-[70dvh]"
    >
      <div className="mb-auto flex flex-col gap-2 p-4">{children}</div>
    </div>
  );
}

const SPEAKERS = {
  user: "self-end bg-accent-soft",
  assistant: "self-start border bg-raised",
  system: "self-center text-xs text-muted",
};

export function Line({
  speaker,
  children,
}: {
  speaker: keyof typeof SPEAKERS;
  children: ReactNode;
}): ReactNode {
  return (
    <p
      className={cn(
        "max-w-[85%] rounded-xl px-3 py-1.5 wrap-anywhere whitespace-pre-wrap",
        SPEAKERS[speaker],
      )}
    >
      {children}
    </p>
  );
}

export function RunLine({ run }: { run: Run }): ReactNode {
  const [isOpen, setOpen] = useState(run.status === "failed");
  return (
    <div>
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex h-7 w-full items-center gap-1.5 rounded-md text-xs text-muted hover:text-ink"
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight className={cn("size-3.5 transition-transform", isOpen && "rotate-90")} />
        <Wrench className="size-3.5" />
        <span className="truncate font-mono text-ink">{run.tool_name}</span>
        {run.trigger !== "tool_call" && <Badge>{describeTrigger(run)}</Badge>}
        {run.status === "failed" && <Badge tone="danger">Failed</Badge>}
        <span className="ml-auto shrink-0">
          {run.status === "running" ? "Running…" : formatDuration(run.duration_ms)}
        </span>
      </button>
      {isOpen && <TraceView trace={run} />}
    </div>
  );
}
