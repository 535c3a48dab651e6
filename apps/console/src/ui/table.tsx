import Link from "next/link";
import { useRouter } from "next/navigation";
import type { KeyboardEvent, MouseEvent, ReactNode } from "react";
import { cn } from "./cn.ts";

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** For its header and its cells: a width, an alignment. */
  className?: string;
  /** Left out at phone width. */
  secondary?: boolean;
  hideHeader?: boolean;
}

export interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** Makes the first cell a link, and the whole row lead there. */
  href?: (row: Row) => string;
}

export function Table<Row>({ label, columns, rows, rowKey, href }: TableProps<Row>): ReactNode {
  const router = useRouter();
  const classesOf = (column: Column<Row>): string =>
    cn("truncate px-3 first:pl-4 last:pr-4", column.secondary && "max-md:hidden", column.className);

  function open(event: MouseEvent, row: Row): void {
    const target = event.target as Element;
    // A menu's items are elsewhere in the document, but their clicks bubble here.
    const isPlainCell = event.currentTarget.contains(target) && !target.closest("a, button, select, input");
    if (href && isPlainCell && !getSelection()?.toString()) router.push(href(row));
  }

  return (
    <div className="overflow-hidden rounded-lg border">
      <table aria-label={label} className="w-full table-fixed text-left">
        <thead className="bg-sunken text-xs text-muted">
          <tr>
            {columns.map((column) => (
              <th key={column.header} scope="col" className={cn("h-8 font-medium", classesOf(column))}>
                <span className={cn(column.hideHeader && "sr-only")}>{column.header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody onKeyDown={moveBetweenRows}>
          {rows.map((row) => (
            <tr
              key={rowKey(row)}
              onClick={(event) => open(event, row)}
              className={cn("border-t", href && "cursor-pointer focus-within:bg-sunken hover:bg-sunken")}
            >
              {columns.map((column, index) => (
                <td key={column.header} className={cn("h-10", classesOf(column))}>
                  {href && index === 0 ? (
                    <Link href={href(row)} prefetch={false} className="rounded-xs font-medium">
                      {column.cell(row)}
                    </Link>
                  ) : (
                    column.cell(row)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function moveBetweenRows(event: KeyboardEvent): void {
  const row = (event.target as Element).closest("a")?.closest("tr");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector("a")?.focus();
}
