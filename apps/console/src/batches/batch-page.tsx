"use client";

import { WEEKDAYS, type Batch, type CallingHours } from "@patchbay/definitions";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Ban, Download, Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { AgentLink } from "../agents/agent-link.tsx";
import { api, client } from "../api/api.ts";
import { followWhile } from "../api/refresh-interval.ts";
import { formatDateTime, humanize } from "../lib/format.ts";
import { saveFile } from "../lib/save-file.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { ProblemsNotice } from "../publishing/problems-notice.tsx";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { useConfirm } from "../ui/confirm.tsx";
import { Notice } from "../ui/notice.tsx";
import { Facts, Page, Section } from "../ui/page.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { BatchStatus, finishedIn, isMoving, nameOf, ProgressBar, ProgressLegend } from "./batch-progress.tsx";
import { RecipientList } from "./recipient-list.tsx";
import { UserdataLine } from "./userdata-line.tsx";

export function BatchPage(): ReactNode {
  const [{ id = "" }] = useQueryString();
  const query = useQuery(
    api.batches.get.queryOptions({ id }, { refetchInterval: followWhile(isMoving, 1000) }),
  );
  return (
    <Page
      title={query.data ? nameOf(query.data) : "Batch"}
      parent={{ label: "Batches", href: "/batches" }}
      badges={query.data && <BatchStatus batch={query.data} />}
      actions={query.data && <Actions batch={query.data} />}
    >
      <QueryView query={query}>
        {(batch) => (
          <>
            {batch.status === "paused" && batch.error && (
              <Notice tone="danger" title="This batch paused itself">
                {batch.error} Put that right, then resume.
              </Notice>
            )}
            <ProblemsNotice id={batch.id} title="Its calls cannot work" />
            <Facts
              facts={{
                Agent: <AgentLink id={batch.agent_id} />,
                From: batch.from,
                "Calls at once": batch.concurrency,
                "Calling hours": batch.calling_hours ? describeHours(batch.calling_hours) : "Any time",
                Tries:
                  batch.max_attempts === 1
                    ? 1
                    : `${batch.max_attempts}, ${(batch.retry_after / 60).toLocaleString()} min apart`,
                Variables: Object.keys(batch.vars).length > 0 && <UserdataLine userdata={batch.vars} />,
                Created: formatDateTime(batch.created_at),
              }}
            />
            <Section title={`${finishedIn(batch).toLocaleString()} of ${batch.total.toLocaleString()} done`}>
              <ProgressBar batch={batch} className="h-2" />
              <ProgressLegend batch={batch} />
            </Section>
            <RecipientList batch={batch} />
          </>
        )}
      </QueryView>
    </Page>
  );
}

function Actions({ batch: { id, name, status } }: { batch: Batch }): ReactNode {
  const confirm = useConfirm();
  const isPaused = status === "paused";
  const canSteer = useSession().can("editor") && (isPaused || status === "running");
  const steer = useMutation({
    mutationFn: (verb: "pause" | "resume") => client.batches[verb].mutate({ id }),
  });
  const download = useMutation({
    meta: { keepsCache: true },
    async mutationFn() {
      const { csv } = await client.batches.getResults.query({ id });
      saveFile(`${name || "Batch"} results.csv`, new Blob([csv], { type: "text/csv" }));
    },
  });
  const cancel = (): void =>
    confirm({
      title: "Cancel this batch?",
      description: "Calls that are under way finish, and nobody else is called. It cannot be resumed.",
      confirmLabel: "Stop calling",
      danger: true,
      action: () => client.batches.cancel.mutate({ id }),
    });
  return (
    <>
      <Button size="sm" icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
        Download results
      </Button>
      {canSteer && (
        <>
          <Button size="sm" icon={Ban} className="text-danger" onClick={cancel}>
            Cancel batch
          </Button>
          <Button
            size="sm"
            variant={isPaused ? "primary" : "secondary"}
            icon={isPaused ? Play : Pause}
            busy={steer.isPending}
            onClick={() => steer.mutate(isPaused ? "resume" : "pause")}
          >
            {isPaused ? "Resume" : "Pause"}
          </Button>
        </>
      )}
    </>
  );
}

function describeHours({ start, end, timezone, days }: CallingHours): string {
  return `${start}–${end} ${timezone}, ${days.length === WEEKDAYS.length ? "every day" : days.map(humanize).join(" ")}`;
}
