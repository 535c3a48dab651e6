import type { DraftState } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Badge } from "../ui/badge.tsx";
import { useProblems } from "./use-problems.ts";

export function LiveBadge({ resource }: { resource: DraftState }): ReactNode {
  if (resource.published_version === null) return <Badge>Draft</Badge>;
  return (
    <span className="inline-flex gap-1">
      <HealthBadge id={resource.id} version={resource.published_version} />
      {resource.has_unpublished_changes && (
        <Badge title="The draft differs from the live version">Edited</Badge>
      )}
    </span>
  );
}

/** For the live version of a tool or an agent. It says "Live" only of what is known to have no problem. */
export function HealthBadge({ id, version }: { id: string; version?: number }): ReactNode {
  const problems = useProblems(id);
  const suffix = version === undefined ? "" : ` v${version}`;
  if (!problems) return <Badge dot>Published{suffix}</Badge>;
  return problems.length === 0 ? (
    <Badge tone="success" dot>
      Live{suffix}
    </Badge>
  ) : (
    <Badge tone="danger" dot title={problems.join(" ")}>
      Failing{suffix}
    </Badge>
  );
}
