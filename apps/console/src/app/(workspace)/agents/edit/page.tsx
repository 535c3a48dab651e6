"use client";

import type { Agent } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { AgentEditor } from "../../../../agents/agent-editor.tsx";
import { api } from "../../../../api/api.ts";
import { AGENT } from "../../../../drafts/draft-kinds.ts";
import { DraftLoader } from "../../../../drafts/draft-loader.tsx";
import { useQueryString } from "../../../../lib/use-query-string.ts";

export default function AgentPage(): ReactNode {
  const [{ id = "" }] = useQueryString();
  return (
    <DraftLoader kind={AGENT} id={id} query={useQuery(api.agents.get.queryOptions({ id }))}>
      {(agent: Agent) => <AgentEditor key={agent.id} agent={agent} />}
    </DraftLoader>
  );
}
