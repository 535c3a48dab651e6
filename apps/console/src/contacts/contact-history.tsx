import type { ContactChange } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { Badge } from "../ui/badge.tsx";
import { JsonTree } from "../ui/json-tree.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import { Origin } from "./origin.tsx";

export function ContactHistory({ contactKey }: { contactKey: string }): ReactNode {
  const [{ cursor }] = useQueryString();
  const query = useQuery(
    api.contacts.listHistory.queryOptions(
      { contact_key: contactKey, cursor },
      { placeholderData: keepPreviousData },
    ),
  );
  return (
    <PagedList query={query} empty={<EmptyState title="Nothing has been written yet" />}>
      {(items) => (
        <ol aria-label="History" className="divide-y rounded-lg border">
          {items.map((change) => (
            <li key={change.id} className="grid grid-cols-1 gap-x-4 px-4 py-2 md:grid-cols-[1fr_2fr_1.2fr]">
              <code className="text-xs leading-6 font-medium wrap-anywhere">{change.key}</code>
              <Values change={change} />
              <Origin of={change} at={change.created_at} />
            </li>
          ))}
        </ol>
      )}
    </PagedList>
  );
}

function Values({ change: { kind, old_value, new_value } }: { change: ContactChange }): ReactNode {
  return (
    <div className="flex min-w-0 flex-wrap items-start gap-x-2">
      {old_value !== undefined && (
        <>
          <JsonTree value={old_value} openDepth={1} className="min-w-0" />
          <ArrowRight
            role="img"
            aria-hidden={false}
            aria-label="became"
            className="mt-1.25 size-3.5 text-muted"
          />
        </>
      )}
      {new_value === undefined ? (
        <Badge tone="warning" className="mt-0.5">
          {kind === "evicted" ? "Removed to make room" : "Removed"}
        </Badge>
      ) : (
        <JsonTree value={new_value} openDepth={1} className="min-w-0" />
      )}
    </div>
  );
}
