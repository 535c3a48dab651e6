import type { ReactNode } from "react";
import { Notice } from "../ui/notice.tsx";
import { ConflictNotice } from "./conflict-notice.tsx";
import { DeletedNotice } from "./deleted-notice.tsx";
import type { Named } from "./draft-kinds.ts";
import type { Draft } from "./use-draft.ts";

/** What stands between the draft and the server, if anything does. */
export function SaveNotice<Value extends Named>({
  draft: { kind, store, state, isDeleted },
}: {
  draft: Draft<Value>;
}): ReactNode {
  if (isDeleted) return <DeletedNotice kind={kind} unsaved={store.work} onSettled={() => store.discard()} />;
  if (state.theirs) return <ConflictNotice store={store} theirs={state.theirs.value} />;
  return (
    state.failure instanceof Error && (
      <Notice tone="danger" title="Not saved">
        {state.failure.message} {state.isKept && "Your changes are kept in this browser."}
      </Notice>
    )
  );
}

export function saveStatusOf<Value extends Named>({ store, state, isDeleted }: Draft<Value>): string {
  if (store.isSaved) return isDeleted ? "Deleted" : "Saved";
  if (!state.failure && !state.theirs && !store.hasUnfinishedText) return "Saving…";
  return state.isKept ? "Kept in this browser" : "Not saved";
}
