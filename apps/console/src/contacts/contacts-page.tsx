"use client";

import type { ContactSummary } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Contact } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { timeColumn } from "../ui/columns.tsx";
import { FilterBar, TextFilter } from "../ui/filters.tsx";
import { Page } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";

const COLUMNS: Column<ContactSummary>[] = [
  { header: "Contact key", cell: (contact) => contact.contact_key },
  timeColumn("First seen", (contact) => contact.created_at, {
    secondary: true,
    className: "w-32 text-right",
  }),
  timeColumn("Updated", (contact) => contact.updated_at, { className: "w-28 text-right" }),
];

export function ContactsPage(): ReactNode {
  const [{ search, cursor }] = useQueryString();
  const query = useQuery(
    api.contacts.list.queryOptions({ search, cursor }, { placeholderData: keepPreviousData }),
  );
  const empty = search ? (
    <EmptyState icon={Contact} title="No contact key contains this" />
  ) : (
    <EmptyState icon={Contact} title="No contacts yet">
      When a person's first call ends, what the agent learned about them is kept here.
    </EmptyState>
  );
  return (
    <Page title="Contacts">
      <div>
        <FilterBar names={["search"]}>
          <TextFilter name="search" label="Search contact keys" />
        </FilterBar>
        <PagedTable
          label="Contacts"
          query={query}
          columns={COLUMNS}
          rowKey={({ id }) => id}
          href={({ contact_key }) => routes.contact(contact_key)}
          empty={empty}
        />
      </div>
    </Page>
  );
}
