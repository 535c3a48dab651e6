import type { Finding, Findings } from "@patchbay/definitions";
import { useMemo, type ReactNode } from "react";
import { FindingsContext } from "../forms/findings.ts";
import { toFinding, UnfinishedContext } from "../forms/unfinished.ts";
import { humanize } from "../lib/format.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { LiveBadge } from "../publishing/live-badge.tsx";
import { ProblemsNotice } from "../publishing/problems-notice.tsx";
import { VersionHistory } from "../publishing/version-history.tsx";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { Page } from "../ui/page.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { DraftActions } from "./draft-actions.tsx";
import type { Named } from "./draft-kinds.ts";
import { JsonView } from "./json-view.tsx";
import { KeptWorkNotice } from "./kept-work-notice.tsx";
import { ProblemsMenu } from "./problems-menu.tsx";
import { SaveNotice, saveStatusOf } from "./save-notice.tsx";
import type { Draft } from "./use-draft.ts";

export interface DraftTab {
  value: string;
  label: string;
  content: ReactNode;
}

interface DraftPageProps<Value extends Named> {
  draft: Draft<Value>;
  findings: Findings;
  /** The tabs before JSON and Versions. */
  tabs: [DraftTab, ...DraftTab[]];
  /** Opens what holds a finding, and returns its tab. */
  reveal: (finding: Finding) => string;
  onPublish: () => void;
  notice?: ReactNode;
  /** Where the draft is tried out. A viewer, who may not run anything, does not get it. */
  aside: ReactNode;
}

/** What the tool editor and the agent editor share. */
export function DraftPage<Value extends Named>({
  draft,
  findings: checked,
  tabs: formTabs,
  reveal,
  onPublish,
  notice,
  aside,
}: DraftPageProps<Value>): ReactNode {
  const { kind, resource, store, state } = draft;
  const { unfinished, hold } = store;
  const texts = useMemo(() => ({ unfinished, hold }), [unfinished, hold]);
  const findings = useMemo(
    () => ({ ...checked, errors: [...unfinished.map(toFinding), ...checked.errors] }),
    [checked, unfinished],
  );
  const canEdit = useSession().can("editor");
  const [query, changeQuery] = useQueryString();
  const tabs = [
    ...formTabs,
    { value: "json", label: "JSON", content: <JsonView draft={draft} /> },
    { value: "versions", label: "Versions", content: <VersionHistory draft={draft} /> },
  ];
  const tab = tabs.find(({ value }) => value === query.tab) ?? formTabs[0];
  const actions = (
    <>
      <span role="status" className="text-xs text-muted">
        {canEdit ? saveStatusOf(draft) : "Read only"}
      </span>
      <ProblemsMenu
        findings={findings}
        onReveal={(finding) => changeQuery({ tab: reveal(finding) })}
        onDiscard={unfinished.length > 0 ? () => store.replace(store.value) : undefined}
      />
      {canEdit && <DraftActions draft={draft} />}
      {canEdit && (
        <Button variant="primary" onClick={onPublish}>
          Publish
        </Button>
      )}
    </>
  );
  const jsonChoices = (
    <>
      <Button onClick={() => changeQuery({ tab: "json" })}>Go on editing</Button>
      <Button onClick={() => store.undo()}>Discard that text</Button>
    </>
  );
  return (
    <Page
      fill
      title={store.value.name || "Unnamed"}
      parent={{ label: humanize(kind.plural), href: `/${kind.plural}` }}
      badges={<LiveBadge resource={resource} />}
      actions={actions}
    >
      <div className="flex max-lg:flex-col lg:h-full">
        <div
          data-draft
          className="relative flex min-w-0 flex-1 flex-col gap-2 px-4 pt-2 pb-10 md:px-6 lg:overflow-y-auto"
        >
          <div className="sticky top-2 z-20 empty:hidden">
            <SaveNotice draft={draft} />
          </div>
          <ProblemsNotice id={resource.id} title="The published version is failing" />
          {canEdit && <KeptWorkNotice draft={draft} />}
          {notice}
          <FindingsContext value={findings}>
            <Tabs
              label={humanize(kind.noun)}
              value={tab.value}
              onValueChange={(value) => changeQuery({ tab: value })}
              tabs={tabs}
              className="shrink-0"
            >
              <div className="mx-auto max-w-3xl">
                {state.json === undefined || tab.value === "json" ? (
                  <UnfinishedContext value={texts}>{tab.content}</UnfinishedContext>
                ) : (
                  <EmptyState title="The JSON view has unfinished changes" action={jsonChoices}>
                    They are not part of the draft until they are a valid {kind.noun}.
                  </EmptyState>
                )}
              </div>
            </Tabs>
          </FindingsContext>
        </div>
        {canEdit && (
          <div className="relative shrink-0 bg-sunken max-lg:border-t lg:w-[40%] lg:max-w-xl lg:overflow-y-auto lg:border-l">
            {aside}
          </div>
        )}
      </div>
    </Page>
  );
}
