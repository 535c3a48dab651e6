"use client";

import type { Call } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import { MessagesSquare, PhoneOff } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { AgentLink } from "../agents/agent-link.tsx";
import { api, client } from "../api/api.ts";
import { followWhile } from "../api/refresh-interval.ts";
import { contactLabel } from "../contacts/contact-label.ts";
import { formatDateTime, humanize } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { useConfirm } from "../ui/confirm.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { JsonTree } from "../ui/json-tree.tsx";
import { Notice } from "../ui/notice.tsx";
import { Facts, Page, Section } from "../ui/page.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { lengthOf, LIVE_MS } from "./call-list.tsx";
import { CallStatus } from "./call-status.tsx";
import { describeCloseReason } from "./close-reason.ts";
import { useAllRuns } from "./earlier-runs.ts";
import { Transcript } from "./transcript.tsx";
import { UserdataComparison } from "./userdata-comparison.tsx";

export function CallPage(): ReactNode {
  const [{ id = "" }] = useQueryString();
  const { can } = useSession();
  const confirm = useConfirm();
  const query = useQuery(
    api.calls.get.queryOptions(
      { id },
      { refetchInterval: followWhile(({ status }: Call) => status !== "ended", LIVE_MS) },
    ),
  );
  const call = query.data;
  const end = (): void =>
    confirm({
      title: "End this call?",
      description: "The agent leaves the call, and the userdata is written to the contact record.",
      confirmLabel: "End call",
      danger: true,
      action: () => client.calls.end.mutate({ id }),
    });
  return (
    <Page
      title={contactLabel(call?.contact_key ?? "Call")}
      parent={{ label: "Calls", href: "/calls" }}
      badges={call && <CallStatus call={call} />}
      actions={
        call && (
          <>
            <CopyButton showLabel label="Copy id" text={id} />
            {call.status !== "ended" && can("editor") && (
              <Button size="sm" icon={PhoneOff} onClick={end}>
                End call
              </Button>
            )}
          </>
        )
      }
    >
      <QueryView query={query}>{(loaded) => <CallDetails call={loaded} />}</QueryView>
    </Page>
  );
}

function CallDetails({ call: newest }: { call: Call }): ReactNode {
  const [showsAllRuns, setShowsAllRuns] = useState(false);
  const { call, isLoading, error } = useAllRuns(newest, showsAllRuns);
  const variables = {
    ...(Object.keys(call.vars).length > 0 && { vars: call.vars }),
    system_vars: call.system_vars,
  };
  return (
    <>
      <Facts
        facts={{
          Contact:
            call.contact_key === null ? (
              "Erased"
            ) : (
              <Link className="link" href={routes.contact(call.contact_key)}>
                {contactLabel(call.contact_key)}
              </Link>
            ),
          Agent: (
            <>
              <AgentLink id={call.agent_id} /> ·{" "}
              {call.agent_version === null ? "draft" : `v${call.agent_version}`}
            </>
          ),
          Channel: humanize(call.channel),
          Started: formatDateTime(call.created_at),
          Length: lengthOf(call),
          Ended: call.close_reason && describeCloseReason(call.close_reason),
        }}
      />
      {call.model_failed && !call.items.some(({ type }) => type === "error") && (
        <Notice tone="warning">A model failed in this call, and the cause is no longer kept.</Notice>
      )}
      {call.summary && (
        <Section title="Summary">
          <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
            {call.summary}
          </p>
        </Section>
      )}
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[6fr_5fr]">
        <Section title="Transcript">
          {error && <Notice tone="danger">{error.message}</Notice>}
          {call.runs_cursor !== null && (
            <Button size="sm" className="mb-2.5 w-fit" busy={isLoading} onClick={() => setShowsAllRuns(true)}>
              Show earlier runs
            </Button>
          )}
          {call.items.length + call.runs.length > 0 ? (
            <Transcript call={call} />
          ) : (
            <EmptyState
              icon={MessagesSquare}
              title={call.contact_key === null ? "Erased with its contact" : "Nothing was said or run"}
            />
          )}
        </Section>
        <div className="flex min-w-0 flex-col gap-6">
          <UserdataComparison call={call} />
          {Object.keys({ ...call.vars, ...call.system_vars }).length > 0 && (
            <Section title="Variables">
              <JsonTree value={variables} className="rounded-lg border px-3 py-2" />
            </Section>
          )}
        </div>
      </div>
    </>
  );
}
