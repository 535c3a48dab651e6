import type { Operation } from "@patchbay/definitions";
import { use, type ReactNode } from "react";
import { formatDuration, humanize } from "../../lib/format.ts";
import { Badge } from "../../ui/badge.tsx";
import { LastRunContext, ranAsIs } from "../test/last-run.ts";

const TONES = { ok: "success", failed: "danger", running: "warning", simulated: "accent" } as const;

/** What the last test run did at this step. */
export function RunMark({ step, operation }: { step: string; operation: Operation }): ReactNode {
  const run = use(LastRunContext);
  if (!run || !ranAsIs(run, step, operation)) return null;
  const result = run.trace.steps.find(({ path }) => path === step);
  if (!result) return <Badge data-ran="skipped">Not run</Badge>;
  return (
    <Badge data-ran={result.status} tone={TONES[result.status]}>
      {result.status === "ok" ? `Ran · ${formatDuration(result.duration_ms)}` : humanize(result.status)}
    </Badge>
  );
}
