import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import type { Named } from "../drafts/draft-kinds.ts";
import type { Draft } from "../drafts/use-draft.ts";
import { Group } from "../forms/layout.tsx";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { toast } from "../ui/toast.tsx";
import { DiffView } from "./diff-view.tsx";
import { ROLLBACK_DIALOGS } from "./rollback-dialogs.tsx";

export function VersionDetails<Value extends Named>({
  draft: { kind, resource, store },
  version,
}: {
  draft: Draft<Value>;
  version: number;
}): ReactNode {
  const [isRollingBack, setRollingBack] = useState(false);
  const RollbackDialog = ROLLBACK_DIALOGS[kind.noun];
  const canEdit = useSession().can("editor");
  const live = resource.published_version ?? version;
  const compared = version === live ? version - 1 : live;
  const query = useQuery({
    queryKey: ["version", resource.id, version, compared],
    queryFn: () =>
      Promise.all([
        kind.readVersion(resource.id, version),
        compared > 0 ? kind.readVersion(resource.id, compared) : undefined,
      ]),
  });

  function restore(definition: Value): void {
    store.replace(definition);
    toast.success(`The draft is now version ${version}. Undo brings yours back.`);
  }

  return (
    <>
      <QueryView query={query}>
        {([{ definition }, other]) => (
          <div className="flex flex-col gap-3 px-3 pt-1 pb-3">
            <Group label={other ? `Compared with version ${compared}` : "The first version"}>
              <DiffView label="Changes" before={other?.definition} after={definition} />
            </Group>
            {canEdit && (
              <div className="flex justify-end gap-2">
                <Button size="sm" onClick={() => restore(definition)}>
                  Copy to the draft
                </Button>
                {version !== live && (
                  <Button size="sm" onClick={() => setRollingBack(true)}>
                    {version < live ? "Roll back to this" : "Make this live"}
                  </Button>
                )}
              </div>
            )}
          </div>
        )}
      </QueryView>
      {isRollingBack && (
        <RollbackDialog id={resource.id} version={version} onClose={() => setRollingBack(false)} />
      )}
    </>
  );
}
