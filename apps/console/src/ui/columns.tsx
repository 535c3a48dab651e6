import type { ReactNode } from "react";
import { RelativeTime } from "./relative-time.tsx";
import type { Column } from "./table.tsx";

export function timeColumn<Row>(
  header: string,
  timeOf: (row: Row) => string,
  look: Pick<Column<Row>, "className" | "secondary">,
): Column<Row> {
  return { header, cell: (row) => <RelativeTime at={timeOf(row)} />, ...look };
}

/** The buttons at the end of each row. `className` gives them their width. */
export function actionsColumn<Row>(className: string, cell: (row: Row) => ReactNode): Column<Row> {
  return { header: "Actions", hideHeader: true, className, cell };
}
