import { MAX_IMPORTED_OPERATIONS, type OpenApiListing } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Notice } from "../ui/notice.tsx";
import { ImportReport } from "./import-report.tsx";

const MAX_SHOWN = 200;

export function OperationPicker({
  document,
  listing,
  onClose,
}: {
  document: string;
  listing: OpenApiListing;
  onClose: () => void;
}): ReactNode {
  const [search, setSearch] = useState("");
  const [server, setServer] = useState("");
  const [chosen, setChosen] = useState<string[]>([]);
  const create = useMutation({
    meta: { showsError: true },
    mutationFn: () =>
      client.imports.openApi.mutate({ document, operations: chosen, server_url: server.trim() || undefined }),
  });
  if (create.data) return <ImportReport result={create.data} onClose={onClose} />;
  const found = listing.operations.filter((operation) =>
    Object.values(operation).join(" ").toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <FormDialog
      wide
      title={`Import from ${listing.title || "the document"}`}
      description={`Choose up to ${MAX_IMPORTED_OPERATIONS} operations.`}
      submitLabel={`Import ${chosen.length}`}
      status={create}
      disabled={chosen.length === 0 || chosen.length > MAX_IMPORTED_OPERATIONS}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <Input
        type="search"
        aria-label="Search operations"
        placeholder="Search"
        value={search}
        onValueChange={setSearch}
      />
      <div
        role="group"
        aria-label="Operations"
        className="max-h-72 divide-y overflow-y-auto rounded-md border"
      >
        {found.slice(0, MAX_SHOWN).map(({ key, summary }) => (
          <label key={key} className="flex items-center gap-2.5 px-3 py-2 hover:bg-hover">
            <input
              type="checkbox"
              checked={chosen.includes(key)}
              onChange={({ target }) =>
                setChosen(target.checked ? [...chosen, key] : chosen.filter((other) => other !== key))
              }
            />
            <code className="text-xs wrap-anywhere">{key}</code>
            <span className="min-w-0 flex-1 truncate text-muted">{summary}</span>
          </label>
        ))}
        {found.length === 0 && <p className="px-3 py-2 text-muted">No operation matches.</p>}
        {found.length > MAX_SHOWN && (
          <p className="px-3 py-2 text-muted">Search to see the other {found.length - MAX_SHOWN}.</p>
        )}
      </div>
      {listing.notes.length > 0 && <Notice tone="warning">{listing.notes.slice(0, 5).join(" ")}</Notice>}
      <Field
        label="Server URL"
        hint={
          listing.server_url ? "Optional. It replaces the document's." : "The document names none of its own."
        }
      >
        <Input
          mono
          placeholder={listing.server_url ?? "https://api.example.com/v1"}
          value={server}
          onValueChange={setServer}
        />
      </Field>
    </FormDialog>
  );
}
