import { createContext, useState, type ReactNode } from "react";
import { codeOf } from "../api/errors.ts";
import { humanize } from "../lib/format.ts";
import { useSession } from "../shell/session.tsx";
import { Page } from "../ui/page.tsx";
import { QueryView, type QueryLike } from "../ui/query-view.tsx";
import { DeletedNotice } from "./deleted-notice.tsx";
import type { DraftKind, Named } from "./draft-kinds.ts";
import { BrowserShelf } from "./draft-shelf.ts";
import { UnsavedChanges } from "./unsaved-changes.tsx";
import { useKeptWork } from "./use-kept-work.ts";

/** Whether what the editor has open was gone when it was last fetched. */
export const IsGoneContext = createContext(false);

interface DraftLoaderProps<Value extends Named, Resource> {
  kind: DraftKind<Value>;
  id: string;
  query: QueryLike<Resource>;
  children: (resource: Resource) => ReactNode;
}

/** An editor brings its own page, so this gives one to the loading and error states. */
export function DraftLoader<Value extends Named, Resource>({
  kind,
  id,
  query,
  children,
}: DraftLoaderProps<Value, Resource>): ReactNode {
  const isGone = codeOf(query.error) === "NOT_FOUND";
  if (query.data !== undefined) return <IsGoneContext value={isGone}>{children(query.data)}</IsGoneContext>;
  return (
    <Page title={humanize(kind.noun)} parent={{ label: humanize(kind.plural), href: `/${kind.plural}` }}>
      {isGone && <LeftBehind key={id} kind={kind} id={id} />}
      <QueryView query={query}>{() => null}</QueryView>
    </Page>
  );
}

function LeftBehind<Value extends Named>({ kind, id }: { kind: DraftKind<Value>; id: string }): ReactNode {
  const { person } = useSession();
  const [shelf] = useState(() => new BrowserShelf<Value>(person.id, id));
  const [kept, discard] = useKeptWork(shelf);
  return kept.map((work) => (
    <div key={work.slot} className="mb-4 flex flex-col gap-2">
      <DeletedNotice kind={kind} unsaved={work.unsaved} onSettled={() => discard(work)} />
      <UnsavedChanges unsaved={work.unsaved} />
    </div>
  ));
}
