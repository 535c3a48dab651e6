import type { Contact } from "@patchbay/definitions";
import { getMember } from "@patchbay/json";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useSession } from "../shell/session.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { useConfirm } from "../ui/confirm.tsx";
import { JsonTree } from "../ui/json-tree.tsx";
import { EmptyState } from "../ui/query-view.tsx";
import { useShowMore } from "../ui/show-more.tsx";
import { FieldDialog } from "./field-dialog.tsx";
import { Origin } from "./origin.tsx";
import { writeField } from "./write-field.ts";

export function ContactRecord({ contact }: { contact: Contact }): ReactNode {
  const canEdit = useSession().can("editor");
  const confirm = useConfirm();
  const [dialog, setDialog] = useState<{ editing?: string }>();
  const { shown, showMore } = useShowMore(contact.fields.toSorted((a, b) => a.key.localeCompare(b.key)));
  const add = canEdit && (
    <Button size="sm" icon={Plus} onClick={() => setDialog({})}>
      Add a field
    </Button>
  );
  const remove = (key: string): void =>
    confirm({
      title: `Remove ${key}?`,
      description: "Later calls will not see it. Its value stays in the history.",
      confirmLabel: "Remove",
      danger: true,
      action: () => writeField(contact, key, undefined),
    });
  return (
    <>
      {contact.fields.length === 0 ? (
        <EmptyState title="The record is empty" action={add}>
          A tool fills it by publishing to userdata.
        </EmptyState>
      ) : (
        <>
          <ul aria-label="Record" className="mb-3 divide-y rounded-lg border">
            {shown.map((field) => (
              <li key={field.key} className="flex items-start gap-2 py-2 pr-2 pl-4">
                <div className="grid min-w-0 flex-1 grid-cols-1 gap-x-4 md:grid-cols-[1fr_2fr_1.2fr]">
                  <code className="text-xs leading-6 font-medium wrap-anywhere">{field.key}</code>
                  <JsonTree value={getMember(contact.userdata, field.key) ?? null} openDepth={1} />
                  <Origin of={field} at={field.written_at} />
                </div>
                {canEdit && (
                  <div className="-my-0.5 flex">
                    <IconButton
                      icon={Pencil}
                      label={`Edit ${field.key}`}
                      onClick={() => setDialog({ editing: field.key })}
                    />
                    <IconButton
                      icon={Trash2}
                      label={`Remove ${field.key}`}
                      onClick={() => remove(field.key)}
                    />
                  </div>
                )}
              </li>
            ))}
            {showMore && <li className="p-2 text-center">{showMore}</li>}
          </ul>
          {add}
        </>
      )}
      {dialog && (
        <FieldDialog contact={contact} editing={dialog.editing} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}
