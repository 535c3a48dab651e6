import type { TestResult, ToolDefinition } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { FlaskConical, Play } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import type { Draft } from "../drafts/use-draft.ts";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { TestCard } from "./test-card.tsx";
import { useTestReport } from "./use-test-report.ts";

export function TestsTab({ draft }: { draft: Draft<ToolDefinition> }): ReactNode {
  const { id } = draft.resource;
  const report = useTestReport(draft);
  const canEdit = useSession().can("editor");
  const [renamed, setRenamed] = useState<TestResult>();

  const actionsOf = (result: TestResult): ReactNode => (
    <Button size="sm" variant="ghost" onClick={() => setRenamed(result)}>
      Rename
    </Button>
  );
  return (
    <QueryView query={report}>
      {({ results, revision }) =>
        results.length === 0 ? (
          <EmptyState icon={FlaskConical} title="No tests yet">
            Choose “Save as test” on any run of this tool. Publishing then replays it, and sends nothing.
          </EmptyState>
        ) : (
          <div className="flex flex-col gap-2">
            <div className="flex items-center justify-between gap-2">
              <p role="status" className="text-muted">
                {results.filter(({ passed }) => passed).length} of {results.length} pass with the draft.
              </p>
              <Button icon={Play} busy={report.isFetching} onClick={() => void report.refetch()}>
                Replay
              </Button>
            </div>
            {results.map((result) => (
              <TestCard
                key={result.test_id}
                toolId={id}
                revision={revision}
                result={result}
                actions={canEdit && actionsOf(result)}
              />
            ))}
            {renamed && <RenameDialog toolId={id} test={renamed} onClose={() => setRenamed(undefined)} />}
          </div>
        )
      }
    </QueryView>
  );
}

function RenameDialog({
  toolId,
  test,
  onClose,
}: {
  toolId: string;
  test: TestResult;
  onClose: () => void;
}): ReactNode {
  const [name, setName] = useState(test.name);
  const rename = useMutation(
    api.tests.rename.mutationOptions({ meta: { showsError: true }, onSuccess: onClose }),
  );
  return (
    <FormDialog
      title="Rename the test"
      submitLabel="Save"
      status={rename}
      onSubmit={() => rename.mutate({ id: toolId, test_id: test.test_id, name })}
      onClose={onClose}
    >
      <Field label="Name">
        <Input required value={name} onValueChange={setName} />
      </Field>
    </FormDialog>
  );
}
