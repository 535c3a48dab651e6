"use client";

import { toolIdsOf, type Agent } from "@patchbay/definitions";
import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { useAll } from "../../../api/use-all.ts";
import { AGENT } from "../../../drafts/draft-kinds.ts";
import { DraftList } from "../../../drafts/draft-list.tsx";
import { countOf } from "../../../lib/format.ts";
import { Badge } from "../../../ui/badge.tsx";
import type { Column } from "../../../ui/table.tsx";

const COLUMNS: Column<Agent>[] = [
  {
    header: "Model",
    cell: ({ config }) => config.model?.name ?? "None",
    className: "text-muted",
    secondary: true,
  },
  {
    header: "Tools",
    className: "text-muted",
    secondary: true,
    cell: ({ config, pins }) => (
      <>
        {countOf(toolIdsOf(config).length, "tool")}{" "}
        {pins.some(({ behind }) => behind) && <Badge tone="warning">Behind</Badge>}
      </>
    ),
  },
];

export default function AgentsPage(): ReactNode {
  return (
    <DraftList
      kind={AGENT}
      query={useAll("agents")}
      columns={COLUMNS}
      icon={Bot}
      exampleName="Front desk"
      introduction="An agent takes calls, with a prompt, tools and a memory of each person."
    />
  );
}
