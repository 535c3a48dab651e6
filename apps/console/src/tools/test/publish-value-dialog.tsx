import { publishedKey, publishFieldSchema, type Finding, type PublishField } from "@patchbay/definitions";
import { useState, type ReactNode } from "react";
import { cursorOn } from "../../forms/cursor.ts";
import { SelectField, TextField } from "../../forms/fields.tsx";
import { FindingsContext, schemaErrors } from "../../forms/findings.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { STORE_HINTS, STORE_LABELS } from "../operations/publish-fields.tsx";
import { freeKey, type WrittenKey } from "./free-key.ts";

interface PublishValueDialogProps {
  step: string;
  path: string;
  written: WrittenKey[];
  onPublish: (field: PublishField) => void;
  onClose: () => void;
}

export function PublishValueDialog({
  step,
  path,
  written,
  onPublish,
  onClose,
}: PublishValueDialogProps): ReactNode {
  const [field, setField] = useState<PublishField>({ path, key: freeKey(path, written), store: "tooldata" });
  const of = cursorOn(field, setField);
  const errors = schemaErrors(publishFieldSchema, field);
  const warnings: Finding[] = [];
  for (const other of written.filter(({ store, key }) => store === field.store && key === field.key)) {
    // Another step may be meant to replace the value, or be in another branch. This one would only lose it.
    const findings = other.step === step ? errors : warnings;
    findings.push({ path: "key", code: "key_taken", message: `Step ${other.step} already writes this key.` });
  }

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
      <FindingsContext value={{ errors, warnings }}>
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
