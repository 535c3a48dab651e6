"use client";

import { ANONYMOUS_KEY } from "@patchbay/definitions";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, Phone, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { codeOf } from "../api/errors.ts";
import { queryClient } from "../api/query-client.ts";
import { CallList } from "../calls/call-list.tsx";
import { clearPageMemory } from "../forms/use-page-memory.ts";
import { countOf, formatDateTime } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { useSession } from "../shell/session.tsx";
import { Button, ButtonLink } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Notice } from "../ui/notice.tsx";
import { Facts, Page } from "../ui/page.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { toast } from "../ui/toast.tsx";
import { ContactHistory } from "./contact-history.tsx";
import { contactLabel } from "./contact-label.ts";
import { ContactRecord } from "./contact-record.tsx";
import { exportContact } from "./export-contact.ts";

const TABS = [
  { value: "record", label: "Record" },
  { value: "history", label: "History" },
  { value: "calls", label: "Calls" },
];

const NOTHING_KEPT = { message: "Nothing is kept about this person, so there is nothing left to erase." };

export function ContactPage(): ReactNode {
  const [{ key = "", tab: wanted }, change] = useQueryString();
  const tab = TABS.find(({ value }) => value === wanted)?.value ?? "record";
  const { can } = useSession();
  const [erasing, setErasing] = useState(false);
  const read = useQuery(api.contacts.get.queryOptions({ contact_key: key }));
  // What was loaded before an erasure must not stay on the screen.
  const hasNoRecord = codeOf(read.error) === "NOT_FOUND";
  const query = { ...read, data: hasNoRecord ? null : read.data, error: hasNoRecord ? null : read.error };
  const exporting = useMutation({ mutationFn: exportContact, meta: { keepsCache: true } });
  const calls = (
    <CallList
      filter={{ contact_key: key }}
      empty={<EmptyState icon={Phone} title="No calls with this person" />}
    />
  );
  return (
    <Page
      title={contactLabel(key || "Contact")}
      parent={{ label: "Contacts", href: "/contacts" }}
      actions={
        query.data !== undefined && (
          <>
            <ButtonLink size="sm" href={routes.runs({ contact_key: key })}>
              Their runs
            </ButtonLink>
            <Button
              size="sm"
              icon={Download}
              busy={exporting.isPending}
              onClick={() => exporting.mutate(key)}
            >
              Export
            </Button>
            {can("editor") && (
              <Button size="sm" icon={Trash2} className="text-danger" onClick={() => setErasing(true)}>
                Erase
              </Button>
            )}
          </>
        )
      }
    >
      <QueryView query={query}>
        {(contact) =>
          contact === null ? (
            <>
              <Notice title="This person has no record">
                It was erased, or no connected call of theirs has ended yet. Calls that never connected, and
                rows in batches, may still hold data about them, which Erase deletes.
              </Notice>
              {calls}
            </>
          ) : (
            <>
              <Facts
                facts={{
                  "Single-use key": ANONYMOUS_KEY.test(key) && (
                    <CopyButton showLabel label="Copy key" text={key} />
                  ),
                  "First seen": formatDateTime(contact.created_at),
                  Updated: formatDateTime(contact.updated_at),
                }}
              />
              <Tabs
                label="Contact"
                tabs={TABS}
                value={tab}
                onValueChange={(chosen) => change({ tab: chosen, cursor: undefined })}
              >
                {tab === "record" && <ContactRecord contact={contact} />}
                {tab === "history" && <ContactHistory contactKey={key} />}
                {tab === "calls" && calls}
              </Tabs>
            </>
          )
        }
      </QueryView>
      {erasing && <EraseDialog contactKey={key} onClose={() => setErasing(false)} />}
    </Page>
  );
}

function EraseDialog({ contactKey, onClose }: { contactKey: string; onClose: () => void }): ReactNode {
  const router = useRouter();
  const [typed, setTyped] = useState("");
  const erase = useMutation(
    api.contacts.erase.mutationOptions({
      meta: { showsError: true, keepsCache: true },
      onSuccess({ erased_calls, erased_tests }) {
        // This tab must forget the person too.
        for (const section of [api.contacts, api.calls, api.runs, api.tools])
          queryClient.removeQueries(section.pathFilter());
        queryClient.getMutationCache().clear();
        clearPageMemory();
        const tests = erased_tests > 0 ? `, and deleted ${countOf(erased_tests, "saved test")}` : "";
        toast.success(`Erased the contact and ${countOf(erased_calls, "call")}${tests}`);
        router.replace("/contacts");
      },
    }),
  );
  return (
    <FormDialog
      danger
      title={`Erase ${contactLabel(contactKey)}?`}
      description="The record, its history, and the transcripts, traces and saved tests of this person's calls are deleted for good. Open calls end."
      submitLabel="Erase for good"
      disabled={typed.trim().toLowerCase() !== "erase"}
      status={{ ...erase, error: codeOf(erase.error) === "NOT_FOUND" ? NOTHING_KEPT : erase.error }}
      onSubmit={() => erase.mutate({ contact_key: contactKey })}
      onClose={onClose}
    >
      <Field label="Type “erase” to confirm">
        <Input value={typed} onValueChange={setTyped} />
      </Field>
    </FormDialog>
  );
}
