import type { DraftState } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Badge } from "../ui/badge.tsx";

export function LiveBadge({ resource }: { resource: DraftState }): ReactNode {
  if (resource.published_version === null) return <Badge>Draft</Badge>;
  return (
    <span className="inline-flex gap-1">
      <Badge tone="success" dot>
        Live v{resource.published_version}
      </Badge>
      {resource.has_unpublished_changes && (
        <Badge title="The draft differs from the live version">Edited</Badge>
      )}
    </span>
  );
}
