import type { Finding, NewRecipient } from "@patchbay/definitions";
import type { ReactNode } from "react";
import type { Outputs } from "../api/api.ts";
import { countOf } from "../lib/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { UserdataLine } from "./userdata-line.tsx";

export type Preview = Outputs["batches"]["preview"];

const SHOWN_RECIPIENTS = 5;
const RECIPIENT_COLUMNS: Column<NewRecipient>[] = [
  { header: "To", className: "w-40 font-medium tabular-nums", cell: ({ to }) => to },
  {
    header: "Userdata",
    className: "py-2 whitespace-normal wrap-anywhere",
    cell: ({ userdata }) => <UserdataLine userdata={userdata} />,
  },
];

/** The API names its fields, and the form has labels for them. */
const inFormWords = ({ message }: Finding): string =>
  message
    .replace("Set default_country", "Choose a default country")
    .replace("set allow_repeats", "switch on Allow repeats");

const PROBLEM_COLUMNS: Column<Finding>[] = [
  { header: "Where", className: "w-24", cell: ({ path }) => path },
  { header: "Problem", className: "py-2 whitespace-normal wrap-anywhere", cell: inFormWords },
];

export function ListPreview({ preview: { total, first, problems } }: { preview: Preview }): ReactNode {
  return (
    <>
      {problems.length > 0 && (
        <>
          <Notice tone="danger">
            Nobody is called until these are put right. Correct the file, and choose it again.
          </Notice>
          <Table label="Problems" columns={PROBLEM_COLUMNS} rows={problems} rowKey={({ path }) => path} />
        </>
      )}
      {total > 0 && (
        <>
          <Table
            label="First recipients"
            columns={RECIPIENT_COLUMNS}
            rows={first.slice(0, SHOWN_RECIPIENTS)}
            rowKey={(recipient) => JSON.stringify(recipient)}
          />
          {total > SHOWN_RECIPIENTS && (
            <p className="-mt-2 text-xs text-muted">
              And {countOf(total - SHOWN_RECIPIENTS, "more recipient")}.
            </p>
          )}
        </>
      )}
    </>
  );
}
