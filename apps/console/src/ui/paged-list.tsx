import type { Page } from "@patchbay/definitions";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { usePaging, type Paging } from "../lib/use-paging.ts";
import { Button } from "./button.tsx";
import { QueryView, type QueryViewProps } from "./query-view.tsx";
import { Table, type TableProps } from "./table.tsx";

interface PagedProps<Item> extends Omit<QueryViewProps<Page<Item>>, "children"> {
  /** For the buttons that lead back and forward. */
  pagerLabels?: [string, string];
}

/** One page of a list, with the buttons that lead to the others. They set `cursor` in the query string, for `query` to read. */
export function PagedList<Item>({
  pagerLabels,
  children,
  ...view
}: PagedProps<Item> & { children: (items: Item[]) => ReactNode }): ReactNode {
  const paging = usePaging();
  return (
    <QueryView {...view}>
      {({ items, next_cursor }) => (
        <>
          {children(items)}
          <Pager paging={paging} nextCursor={next_cursor} labels={pagerLabels} />
        </>
      )}
    </QueryView>
  );
}

export function PagedTable<Row>({
  label,
  columns,
  rowKey,
  href,
  ...list
}: PagedProps<Row> & Omit<TableProps<Row>, "rows">): ReactNode {
  return (
    <PagedList {...list}>
      {(rows) => <Table label={label} columns={columns} rows={rows} rowKey={rowKey} href={href} />}
    </PagedList>
  );
}

function scrollToFirstRow({ target, currentTarget }: MouseEvent): void {
  if (target !== currentTarget) currentTarget.parentElement?.scrollIntoView();
}

function Pager({
  paging,
  nextCursor,
  labels: [back, forward] = ["Newer", "Older"],
}: {
  paging: Paging;
  nextCursor: string | null;
  labels?: [string, string];
}): ReactNode {
  if (paging.cursor === undefined && nextCursor === null) return null;
  return (
    <div className="mt-3 flex justify-end gap-2" onClick={scrollToFirstRow}>
      <Button size="sm" icon={ChevronLeft} disabled={paging.cursor === undefined} onClick={paging.back}>
        {back}
      </Button>
      <Button
        size="sm"
        disabled={nextCursor === null}
        onClick={() => nextCursor && paging.forward(nextCursor)}
      >
        {forward} <ChevronRight />
      </Button>
    </div>
  );
}
