"use client";

import { callStatusSchema, channelSchema, type CallFilter } from "@patchbay/definitions";
import { Phone } from "lucide-react";
import type { ReactNode } from "react";
import { useNames } from "../api/use-names.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { Badge } from "../ui/badge.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { DateFilter, FilterBar, SelectFilter, TextFilter } from "../ui/filters.tsx";
import { Page } from "../ui/page.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import { CallList } from "./call-list.tsx";

const OUTCOMES = new Map([
  ["true", "A model failed"],
  ["false", "No model failed"],
]);

export function CallsPage(): ReactNode {
  const [{ contact_key, agent_id, status, channel, model_failed, since, until }] = useQueryString();
  const filter = { contact_key, agent_id, status, channel, model_failed, since, until };
  const empty = Object.values(filter).some(Boolean) ? (
    <EmptyState icon={Phone} title="No calls match these filters" />
  ) : (
    <EmptyState
      icon={Phone}
      title="No calls yet"
      action={<ButtonLink href="/agents">Go to agents</ButtonLink>}
    >
      Each call and chat appears here as it starts, with its transcript and its runs.
    </EmptyState>
  );
  return (
    <Page
      title="Calls"
      badges={
        <Badge dot tone="success">
          Live
        </Badge>
      }
    >
      <div>
        <FilterBar names={Object.keys(filter)}>
          <TextFilter name="contact_key" label="Exact contact key" />
          <SelectFilter name="agent_id" label="Agent" options={useNames("agents")} />
          <SelectFilter name="status" label="Status" options={callStatusSchema.options} />
          <SelectFilter name="channel" label="Channel" options={channelSchema.options} />
          <SelectFilter name="model_failed" label="Outcome" options={OUTCOMES} />
          <DateFilter />
        </FilterBar>
        <CallList
          filter={{ ...filter, model_failed: model_failed && model_failed === "true" } as Partial<CallFilter>}
          empty={empty}
        />
      </div>
    </Page>
  );
}
