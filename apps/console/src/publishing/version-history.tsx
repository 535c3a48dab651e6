import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import type { Named } from "../drafts/draft-kinds.ts";
import type { Draft } from "../drafts/use-draft.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { PagedList } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import { RelativeTime } from "../ui/relative-time.tsx";
import { HealthBadge } from "./live-badge.tsx";
import { VersionDetails } from "./version-details.tsx";

export function VersionHistory<Value extends Named>({ draft }: { draft: Draft<Value> }): ReactNode {
  const { id } = draft.resource;
  const [{ cursor }] = useQueryString();
  const [opened, setOpened] = useState<number>();
  const query = useQuery({
    queryKey: ["versions", id, cursor],
    queryFn: () => client[draft.kind.plural].listVersions.query({ id, cursor }),
  });
  return (
    <PagedList
      query={query}
      empty={
        <EmptyState icon={History} title="Not published yet">
          Each time you publish, a version is kept here that you can go back to.
        </EmptyState>
      }
    >
      {(items) => (
        <ol aria-label="Versions" className="divide-y rounded-lg border">
          {items.map(({ version, changelog, live, created_at }) => (
            <li key={version}>
              <button
                type="button"
                aria-expanded={opened === version}
                className="flex h-10 w-full items-center gap-3 px-3 text-left -outline-offset-2 hover:bg-sunken"
                onClick={() => setOpened(opened === version ? undefined : version)}
              >
                <span className="font-medium whitespace-nowrap">Version {version}</span>
                {live && <HealthBadge id={id} />}
                <span className="min-w-0 flex-1 truncate text-muted">{changelog}</span>
                <RelativeTime at={created_at} />
              </button>
              {opened === version && <VersionDetails draft={draft} version={version} />}
            </li>
          ))}
        </ol>
      )}
    </PagedList>
  );
}
