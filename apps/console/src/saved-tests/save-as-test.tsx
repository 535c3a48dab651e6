import { useMutation } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { describePart } from "./describe-part.ts";

export function SaveAsTest({ runId }: { runId: string }): ReactNode {
  const save = useMutation(api.tests.saveRun.mutationOptions({ meta: { showsError: true } }));
  if (!useSession().can("editor")) return null;
  if (save.data) {
    return (
      <Notice tone="success">
        Saved as the test{" "}
        <Link className="underline" href={`${routes.tool(save.data.tool_id)}&tab=tests`}>
          {save.data.name}
        </Link>
        .{save.data.expected_error !== null && " It expects the run to fail, as this one did."}
        {save.data.adjusted.length > 0 &&
          ` These depend on a secret, the time or chance, so it expects what a replay gives: ${save.data.adjusted.map(describePart).join(", ")}.`}
      </Notice>
    );
  }
  return (
    <>
      <Button
        size="sm"
        icon={FlaskConical}
        className="self-start"
        busy={save.isPending}
        onClick={() => save.mutate({ id: runId })}
      >
        Save as test
      </Button>
      {save.error && <Notice tone="danger">{save.error.message}</Notice>}
    </>
  );
}
