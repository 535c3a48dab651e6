"use client";

import { ANONYMOUS_KEY, type ContactSummary } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Contact } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { compactNumber } from "../phone/phone-number-field.tsx";
import { Button } from "../ui/button.tsx";
import { timeColumn } from "../ui/columns.tsx";
import { FilterBar, SelectFilter, TextFilter } from "../ui/filters.tsx";
import { Page } from "../ui/page.tsx";
import { PagedTable } from "../ui/paged-list.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import type { Column } from "../ui/table.tsx";
import { contactLabel } from "./contact-label.ts";

const COLUMNS: Column<ContactSummary>[] = [
  { header: "Contact key", cell: (contact) => contactLabel(contact.contact_key) },
  timeColumn("First seen", (contact) => contact.created_at, {
    secondary: true,
    className: "w-32 text-right",
  }),
  timeColumn("Updated", (contact) => contact.updated_at, { className: "w-28 text-right" }),
];

/** As in (415) 555-0131. Digits with only dashes may be a key as it is. */
const SPACED_NUMBER = /^(?=.*[ (])\+?(?:[ ().-]*\d){7,}$/;

const KINDS = new Map([["anonymous", "Anonymous callers"]]);

export function ContactsPage(): ReactNode {
  const [{ search: typed, kind, cursor }, change] = useQueryString();
  const search = typed && SPACED_NUMBER.test(typed) ? compactNumber(typed) : typed;
  // A single-use key that is pasted in is found from either list.
  const anonymous = ANONYMOUS_KEY.test(search ?? "") || kind === "anonymous";
  const query = useQuery(
    api.contacts.list.queryOptions({ search, anonymous, cursor }, { placeholderData: keepPreviousData }),
  );
  const empty = search ? (
    <EmptyState
      icon={Contact}
      title="No contact key contains this"
      action={
        !anonymous && <Button onClick={() => change({ kind: "anonymous" })}>Search anonymous callers</Button>
      }
    />
  ) : (
    <EmptyState icon={Contact} title={anonymous ? "No anonymous callers" : "No contacts yet"}>
      When a person's first call ends, what the agent learned about them is kept here. A call that brings no
      contact key is listed under Anonymous callers.
    </EmptyState>
  );
  return (
    <Page title="Contacts">
      <div>
        <FilterBar names={["search", "kind"]}>
          <TextFilter name="search" label="Search contact keys" />
          <SelectFilter name="kind" label="Kind" blank="Known people" options={KINDS} />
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
