import type { ReactNode } from "react";
import { humanize } from "../lib/format.ts";
import { Page } from "../ui/page.tsx";
import { QueryView, type QueryLike } from "../ui/query-view.tsx";

interface DraftLoaderProps<Resource> {
  noun: string;
  query: QueryLike<Resource>;
  children: (resource: Resource) => ReactNode;
}

/** An editor brings its own page, so this gives one to the loading and error states. */
export function DraftLoader<Resource>({ noun, query, children }: DraftLoaderProps<Resource>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return (
    <Page title={humanize(noun)} parent={{ label: `${humanize(noun)}s`, href: `/${noun}s` }}>
      <QueryView query={query}>{() => null}</QueryView>
    </Page>
  );
}
