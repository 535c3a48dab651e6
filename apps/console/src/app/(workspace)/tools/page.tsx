"use client";

import type { Tool } from "@patchbay/definitions";
import { Import, Wrench } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useAll } from "../../../api/use-all.ts";
import { TOOL } from "../../../drafts/draft-kinds.ts";
import { DraftList } from "../../../drafts/draft-list.tsx";
import { ImportDialog } from "../../../imports/import-dialog.tsx";
import { Button } from "../../../ui/button.tsx";
import type { Column } from "../../../ui/table.tsx";

const COLUMNS: Column<Tool>[] = [
  { header: "Description", cell: ({ description }) => description, className: "text-muted", secondary: true },
];

export default function ToolsPage(): ReactNode {
  const [isImporting, setImporting] = useState(false);
  const actions = (
    <>
      <Button icon={Import} onClick={() => setImporting(true)}>
        Import
      </Button>
      {isImporting && <ImportDialog onClose={() => setImporting(false)} />}
    </>
  );
  return (
    <DraftList
      kind={TOOL}
      query={useAll("tools")}
      columns={COLUMNS}
      actions={actions}
      icon={Wrench}
      exampleName="look_up_order"
      introduction="A tool is what an agent can do: call your API, decide, speak and remember."
    />
  );
}
