import type { ToolDefinition } from "@patchbay/definitions";
import type { ReactNode } from "react";
import type { Draft } from "../drafts/use-draft.ts";
import { PublishDialog } from "../publishing/publish-dialog.tsx";
import { useAgentMoves } from "../publishing/use-agent-moves.tsx";
import { PublishTests } from "../saved-tests/publish-tests.tsx";
import { useTestReport } from "../saved-tests/use-test-report.ts";
import { QueryView } from "../ui/query-view.tsx";

export function PublishToolDialog({
  draft,
  onClose,
}: {
  draft: Draft<ToolDefinition>;
  onClose: () => void;
}): ReactNode {
  const toolId = draft.resource.id;
  const tests = useTestReport(draft);
  const moves = useAgentMoves(toolId);
  return (
    <PublishDialog
      draft={draft}
      moves={moves}
      blocked={tests.data?.passed !== true || !moves.changes}
      onClose={onClose}
    >
      <QueryView query={tests}>{(report) => <PublishTests toolId={toolId} report={report} />}</QueryView>
    </PublishDialog>
  );
}
