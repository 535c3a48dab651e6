import { useEffect, useState, type ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import type { Named } from "./draft-kinds.ts";
import type { KeptWork } from "./draft-shelf.ts";
import { mergeDrafts } from "./merge-drafts.ts";
import { UnsavedChanges } from "./unsaved-changes.tsx";
import { addsNothing, caughtUp } from "./unsaved-work.ts";
import type { Draft } from "./use-draft.ts";
import { useKeptWork } from "./use-kept-work.ts";

const TITLE = "Another tab has changes that were not saved";

/** Offers other tabs' work, one piece at a time. It is never taken unasked, since that tab may still be at it. */
export function KeptWorkNotice<Value extends Named>({
  draft: { store, shelf },
}: {
  draft: Draft<Value>;
}): ReactNode {
  const [[first], discard] = useKeptWork(shelf);
  const [shown, show] = useState<KeptWork<Value>>();
  // As when a tab was closed during a save that went through.
  const isOnServer = first !== undefined && addsNothing(first.unsaved, store.state.base);
  useEffect(() => {
    if (isOnServer) discard(first);
  });

  function review(work: KeptWork<Value>): ReactNode {
    const unsaved = caughtUp(work.unsaved, store.state.base);
    const merged = mergeDrafts(unsaved.base.value, unsaved.value, store.value);
    function settle(isTaken: boolean): void {
      if (isTaken) store.adopt(unsaved, merged ?? unsaved.value);
      if (!isTaken || store.shelve()) discard(work);
      show(undefined);
    }
    return (
      <Dialog
        wide
        title={TITLE}
        description={
          merged
            ? "They fit this draft as it is now."
            : "The same part has changed since, so they would replace this draft. Undo brings it back."
        }
        footer={
          <>
            <Button onClick={() => settle(false)}>Discard them</Button>
            <Button variant="primary" onClick={() => settle(true)}>
              {merged ? "Add them to this draft" : "Replace this draft"}
            </Button>
          </>
        }
        onClose={() => show(undefined)}
      >
        <UnsavedChanges unsaved={unsaved} />
      </Dialog>
    );
  }

  return (
    first &&
    !isOnServer && (
      <Notice tone="warning" title={TITLE}>
        <p>They are kept in this browser, also if that tab is closed.</p>
        <Button size="sm" className="my-1.5 text-ink" onClick={() => show(first)}>
          Review the changes
        </Button>
        {shown && review(shown)}
      </Notice>
    )
  );
}
