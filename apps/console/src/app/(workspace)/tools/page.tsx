"use client";

import type { Tool } from "@patchbay/definitions";
import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { TOOL } from "../../../drafts/draft-kinds.ts";
import { DraftList } from "../../../drafts/draft-list.tsx";
import { useAllTools } from "../../../drafts/use-workspace-lists.ts";
import type { Column } from "../../../ui/table.tsx";

const COLUMNS: Column<Tool>[] = [
  { header: "Description", cell: ({ description }) => description, className: "text-muted", secondary: true },
];

export default function ToolsPage(): ReactNode {
  return (
    <DraftList
      kind={TOOL}
      query={useAllTools()}
      columns={COLUMNS}
      icon={Wrench}
      exampleName="look_up_order"
      introduction="A tool is what an agent can do: call your API, decide, speak and remember."
    />
  );
}
