"use client";

import { isHandoffRun, type Run, type RunSummary } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { AgentLink } from "../agents/agent-link.tsx";
import { api } from "../api/api.ts";
import { followWhile } from "../api/refresh-interval.ts";
import { useNames } from "../api/use-names.ts";
import { LIVE_MS } from "../calls/call-list.tsx";
import { formatDateTime, formatDuration } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { JsonTree } from "../ui/json-tree.tsx";
import { Facts, Page, Section } from "../ui/page.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { describeTrigger } from "./describe-trigger.ts";
import { RunDetails } from "./run-details.tsx";
import { RunStatus } from "./run-status.tsx";

export function RunPage(): ReactNode {
  const [{ id = "" }] = useQueryString();
  const query = useQuery(
    api.runs.get.queryOptions(
      { id },
      { refetchInterval: followWhile(({ status }: Run) => status === "running", LIVE_MS) },
    ),
  );
  return (
    <Page
      title={query.data?.tool_name ?? "Run"}
      parent={{ label: "Runs", href: "/runs" }}
      badges={query.data && <RunStatus run={query.data} />}
      actions={query.data && <CopyButton showLabel label="Copy id" text={id} />}
    >
      <QueryView query={query}>
        {(run) => (
          <>
            <Facts
              facts={{
                ...(isHandoffRun(run)
                  ? { "Handoff to": <AgentLink id={run.tool_id} /> }
                  : { Tool: <ToolLink run={run} /> }),
                Call: run.call_id && (
                  <Link className="link" href={routes.call(run.call_id)}>
                    Open the call
                  </Link>
                ),
                Trigger: describeTrigger(run),
                Started: formatDateTime(run.created_at),
                Duration: run.status !== "running" && formatDuration(run.duration_ms),
              }}
            />
            <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[2fr_1fr]">
              <Section title="Trace">
                <RunDetails run={run} />
              </Section>
              {run.input && (
                <Section title="What it could read">
                  <JsonTree
                    className="rounded-lg border px-3 py-2"
                    value={{
                      userdata: run.input.userdata,
                      vars: run.input.vars,
                      system_vars: run.input.system_vars,
                    }}
                  />
                </Section>
              )}
            </div>
          </>
        )}
      </QueryView>
    </Page>
  );
}

function ToolLink({ run }: { run: RunSummary }): ReactNode {
  const label = `${run.tool_name} · ${run.tool_version === null ? "draft" : `v${run.tool_version}`}`;
  if (useNames("tools")?.has(run.tool_id) === false) return `${label} (deleted)`;
  return (
    <Link className="link" href={routes.tool(run.tool_id)}>
      {label}
    </Link>
  );
}
