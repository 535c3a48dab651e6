"use client";

import type { ContactSummary } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Contact } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { usePaging } from "../lib/use-paging.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { FilterBar, TextFilter } from "../ui/filters.tsx";
import { Page } from "../ui/page.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { RelativeTime } from "../ui/relative-time.tsx";
import { Pager, Table, type Column } from "../ui/table.tsx";

const COLUMNS: Column<ContactSummary>[] = [
  { header: "Contact key", cell: (contact) => contact.contact_key },
  {
    header: "First seen",
    secondary: true,
    className: "w-32 text-right",
    cell: (contact) => <RelativeTime at={contact.created_at} />,
  },
  {
    header: "Updated",
    className: "w-28 text-right",
    cell: (contact) => <RelativeTime at={contact.updated_at} />,
  },
];

export function ContactsPage(): ReactNode {
  const [{ search }] = useQueryString();
  const paging = usePaging();
  const query = useQuery(
    api.contacts.list.queryOptions({ search, cursor: paging.cursor }, { placeholderData: keepPreviousData }),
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
        <QueryView query={query} empty={empty}>
          {({ items, next_cursor }) => (
            <>
              <Table
                label="Contacts"
                columns={COLUMNS}
                rows={items}
                rowKey={({ id }) => id}
                href={({ contact_key }) => routes.contact(contact_key)}
              />
              <Pager paging={paging} nextCursor={next_cursor} />
            </>
          )}
        </QueryView>
      </div>
    </Page>
  );
}
