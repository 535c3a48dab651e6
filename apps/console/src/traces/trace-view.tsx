import type { Trace } from "@patchbay/definitions";
import Link from "next/link";
import type { ReactNode } from "react";
import { humanize } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { Notice } from "../ui/notice.tsx";
import { StepView, type Picking } from "./step-view.tsx";
import { TracePart } from "./trace-part.tsx";

/** What a run did, step by step, and what the model got. */
export function TraceView({ trace, ...picking }: Picking & { trace: Trace }): ReactNode {
  return (
    <div className="@container flex min-w-0 flex-col gap-2">
      {trace.error !== null && (
        <Notice tone="danger" title={humanize(trace.error_type ?? "failed")}>
          <p>{trace.error}</p>
          {trace.hint && <p className="mt-1 text-ink">{trace.hint}</p>}
        </Notice>
      )}
      {!trace.ok && trace.acted && (
        <Notice tone="warning">A request that changes something was sent, and may have taken effect.</Notice>
      )}
      {trace.ok && trace.steps.some(({ status }) => status === "failed") && (
        <Notice>
          A step failed, but it is set to go on or runs in the background, so the run succeeded.
        </Notice>
      )}
      {trace.repeat_of && (
        <Notice>
          Nothing was sent: this got the result of{" "}
          <Link href={routes.run(trace.repeat_of)} className="link underline">
            an earlier run
          </Link>
          .
        </Notice>
      )}
      {trace.steps.length > 0 && (
        <ol aria-label="Steps" className="divide-y overflow-hidden rounded-lg border bg-surface">
          {trace.steps.map((step) => (
            <StepView key={step.path} step={step} runMs={trace.duration_ms} {...picking} />
          ))}
        </ol>
      )}
      <TracePart label="What the model gets">
        {trace.llm_response ?? <span className="font-sans text-muted">Nothing.</span>}
      </TracePart>
    </div>
  );
}
