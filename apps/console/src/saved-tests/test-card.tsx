import type { TestDifference, TestResult } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, client } from "../api/api.ts";
import { useSession } from "../shell/session.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { useConfirm } from "../ui/confirm.tsx";
import { Notice } from "../ui/notice.tsx";
import { describePart } from "./describe-part.ts";

const MAX_SHOWN_CHARACTERS = 2000;

interface TestCardProps {
  toolId: string;
  /** Of the draft that gave this result. */
  revision: number;
  result: TestResult;
  actions?: ReactNode;
}

export function TestCard({ toolId, revision, result, actions }: TestCardProps): ReactNode {
  const { test_id, name, passed, differences, unanswered_step, expected_error } = result;
  const accept = useMutation(api.tests.accept.mutationOptions());
  const confirm = useConfirm();
  const canEdit = useSession().can("editor");
  const mayAccept = canEdit && !passed && unanswered_step === null;
  const askToDelete = (): void =>
    confirm({
      title: `Delete ${name}?`,
      confirmLabel: "Delete",
      danger: true,
      action: () => client.tests.delete.mutate({ id: toolId, test_id }),
    });
  return (
    <div role="group" aria-label={name} className="flex flex-col gap-2 rounded-lg border px-3 py-2">
      <div className="flex flex-wrap items-center gap-2">
        <Badge dot tone={passed ? "success" : "danger"}>
          {passed ? "Passes" : "Differs"}
        </Badge>
        <span className="min-w-32 flex-1 font-medium wrap-anywhere">{name}</span>
        {mayAccept && (
          <Button
            size="sm"
            busy={accept.isPending}
            onClick={() => accept.mutate({ id: toolId, test_id, revision })}
          >
            Accept the new result
          </Button>
        )}
        <div className="flex empty:hidden">
          {actions}
          {canEdit && (
            <Button size="sm" variant="ghost" onClick={askToDelete}>
              Delete
            </Button>
          )}
        </div>
      </div>
      {expected_error !== null && (
        <p className="text-xs wrap-anywhere text-muted">
          <span className="font-medium text-warning">Expects a failure:</span> {expected_error}
        </p>
      )}
      {unanswered_step !== null && (
        <Notice tone="warning">
          This test has no answer for step {unanswered_step}. Save a new run as a test, and delete this one.
        </Notice>
      )}
      {differences.map((difference) => (
        <Difference key={difference.path} {...difference} />
      ))}
    </div>
  );
}

function Difference({ path, expected, actual }: TestDifference): ReactNode {
  const line = (label: string, value: unknown, classes: string): ReactNode => {
    const text = JSON.stringify(value) ?? "nothing";
    return (
      <p className={`flex gap-2 px-2 ${classes}`}>
        <span className="w-16 shrink-0 font-sans">{label}</span>
        <span className="min-w-0 wrap-anywhere">
          {text.length > MAX_SHOWN_CHARACTERS ? `${text.slice(0, MAX_SHOWN_CHARACTERS)}…` : text}
        </span>
      </p>
    );
  };
  return (
    <div className="overflow-hidden rounded-md border bg-sunken font-mono text-xs leading-6">
      <p className="px-2 font-sans wrap-anywhere">{describePart(path)}</p>
      {line("Expected", expected, "bg-danger-soft text-danger")}
      {line("Now", actual, "bg-success-soft text-success")}
    </div>
  );
}
