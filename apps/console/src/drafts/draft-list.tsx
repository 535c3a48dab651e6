import type { DraftState } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { Plus, SearchX, type LucideIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { schemaErrors } from "../forms/findings.ts";
import { humanize } from "../lib/format.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { LiveBadge } from "../publishing/live-badge.tsx";
import { ProblemsLine } from "../publishing/problems-notice.tsx";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { timeColumn } from "../ui/columns.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Page } from "../ui/page.tsx";
import { EmptyState, QueryView, type QueryLike } from "../ui/query-view.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { savedOf, type DraftKind, type Named } from "./draft-kinds.ts";
import { KeptWorkLine } from "./kept-work-line.tsx";

interface DraftListProps<Value extends Named, Row> {
  kind: DraftKind<Value>;
  query: QueryLike<Row[]>;
  /** The columns between the name and the status. */
  columns: Column<Row>[];
  icon: LucideIcon;
  introduction: string;
  exampleName: string;
  /** Beside the button that creates one. */
  actions?: ReactNode;
}

export function DraftList<Value extends Named, Row extends DraftState & Value>({
  kind,
  query,
  columns,
  icon,
  introduction,
  exampleName,
  actions,
}: DraftListProps<Value, Row>): ReactNode {
  const [parameters, changeQuery] = useQueryString();
  const [search, setSearch] = useState(parameters.search ?? "");
  const [isCreating, setCreating] = useState(false);
  const create = useSession().can("editor") && (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New {kind.noun}
    </Button>
  );
  const allColumns: Column<Row>[] = [
    { header: "Name", cell: (row) => row.name, className: "md:w-1/4" },
    ...columns,
    {
      header: "Status",
      cell: (row) => (
        <div className="flex flex-col gap-1 py-1.5">
          <LiveBadge resource={row} />
          <KeptWorkLine id={row.id} saved={savedOf(kind, row)} />
          <ProblemsLine id={row.id} />
        </div>
      ),
      className: "w-40 md:w-56",
    },
    timeColumn("Changed", (row) => row.updated_at, { className: "w-28", secondary: true }),
  ];

  function show(all: Row[]): ReactNode {
    if (all.length === 0)
      return (
        <EmptyState icon={icon} title={`No ${kind.plural} yet`}>
          {introduction}
        </EmptyState>
      );
    const rows = all.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
    return (
      <div className="flex flex-col gap-3">
        <Input
          type="search"
          aria-label={`Search ${kind.plural}`}
          placeholder="Search by name"
          className="sm:w-64"
          value={search}
          onChange={({ target }) => {
            setSearch(target.value);
            changeQuery({ search: target.value });
          }}
        />
        {rows.length === 0 ? (
          <EmptyState icon={SearchX} title={`No ${kind.noun} has that in its name`} />
        ) : (
          <Table
            label={humanize(kind.plural)}
            columns={allColumns}
            rows={rows}
            rowKey={({ id }) => id}
            href={({ id }) => kind.href(id)}
          />
        )}
      </div>
    );
  }

  return (
    <Page
      title={humanize(kind.plural)}
      actions={
        create && (
          <>
            {actions}
            {create}
          </>
        )
      }
    >
      <QueryView query={query}>{show}</QueryView>
      {isCreating && (
        <CreateDialog kind={kind} exampleName={exampleName} onClose={() => setCreating(false)} />
      )}
    </Page>
  );
}

function CreateDialog<Value extends Named>({
  kind,
  exampleName,
  onClose,
}: {
  kind: DraftKind<Value>;
  exampleName: string;
  onClose: () => void;
}): ReactNode {
  const router = useRouter();
  const [name, setName] = useState("");
  const [problem] = schemaErrors(kind.schema, { name });
  const create = useMutation({
    mutationFn: () => kind.create(kind.blank(name)),
    onSuccess: ({ id }) => router.push(kind.href(id)),
    meta: { showsError: true },
  });
  return (
    <FormDialog
      title={`New ${kind.noun}`}
      submitLabel="Create"
      status={create}
      disabled={Boolean(problem)}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <Field label="Name" error={name !== "" && problem?.message}>
        <Input placeholder={exampleName} value={name} onValueChange={setName} />
      </Field>
    </FormDialog>
  );
}
