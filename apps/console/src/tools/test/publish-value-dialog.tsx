import { publishedKey, publishFieldSchema, type PublishField } from "@patchbay/definitions";
import { useState, type ReactNode } from "react";
import { cursorOn } from "../../forms/cursor.ts";
import { SelectField, TextField } from "../../forms/fields.tsx";
import { FindingsContext, schemaErrors } from "../../forms/findings.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { STORE_HINTS, STORE_LABELS } from "../operations/publish-fields.tsx";

interface PublishValueDialogProps {
  path: string;
  onPublish: (field: PublishField) => void;
  onClose: () => void;
}

export function PublishValueDialog({ path, onPublish, onClose }: PublishValueDialogProps): ReactNode {
  // An index makes a poor name, so `items.0` is offered as `items`.
  const name = path.split(".").findLast((part) => !/^\d+$/.test(part)) ?? "item";
  const [field, setField] = useState<PublishField>({
    path,
    key: name.replaceAll(/\W/g, "_"),
    store: "tooldata",
  });
  const of = cursorOn(field, setField);
  const errors = schemaErrors(publishFieldSchema, field);

  function publish(): void {
    onPublish(field);
    onClose();
  }

  return (
    <FormDialog
      title={`Publish ${path}`}
      description={
        <>
          Later steps read it as{" "}
          <code className="text-xs">{`{{${field.store}.${publishedKey(field)}}}`}</code>.
        </>
      }
      submitLabel="Publish value"
      status={{ isPending: false, error: null }}
      disabled={errors.length > 0}
      onSubmit={publish}
      onClose={onClose}
    >
      <FindingsContext value={{ errors, warnings: [] }}>
        <TextField of={of.at("key")} label="Key" />
        <SelectField
          of={of.at("store")}
          label="Store"
          labels={STORE_LABELS}
          hint={STORE_HINTS[field.store]}
        />
      </FindingsContext>
    </FormDialog>
  );
}
