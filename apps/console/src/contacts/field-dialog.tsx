import { isReservedKey, reservedKeyMessage, type Contact } from "@patchbay/definitions";
import { getMember, parseJson, type JsonValue } from "@patchbay/json";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Select, Textarea } from "../ui/input.tsx";

const FORMATS = [
  { value: "text", label: "Text" },
  { value: "json", label: "Number, true or false, list or object" },
] as const;

function readValue(text: string, format: "text" | "json"): { value: JsonValue } | undefined {
  try {
    return { value: format === "text" ? text : parseJson(text) };
  } catch {
    return undefined;
  }
}

/** Writes one key, so it cannot undo what a call has written to the others meanwhile. */
export function FieldDialog({
  contact,
  editing,
  onClose,
}: {
  contact: Contact;
  editing: string | undefined;
  onClose: () => void;
}): ReactNode {
  const current = editing === undefined ? "" : getMember(contact.userdata, editing);
  const [key, setKey] = useState(editing ?? "");
  const [format, setFormat] = useState<"text" | "json">(typeof current === "string" ? "text" : "json");
  const [text, setText] = useState(typeof current === "string" ? current : JSON.stringify(current, null, 2));
  const save = useMutation(
    api.contacts.update.mutationOptions({ meta: { showsError: true }, onSuccess: onClose }),
  );
  const read = readValue(text, format);
  const isTaken = editing === undefined && Object.hasOwn(contact.userdata, key);
  return (
    <FormDialog
      title={editing === undefined ? "Add a field" : "Edit the field"}
      submitLabel="Save"
      status={save}
      disabled={!read || isReservedKey(key)}
      onSubmit={() => read && save.mutate({ contact_key: contact.contact_key, set: { [key]: read.value } })}
      onClose={onClose}
    >
      <Field
        label="Key"
        error={isReservedKey(key) && reservedKeyMessage(key)}
        warning={isTaken && "The record has this key. Saving replaces its value."}
      >
        <Input mono required disabled={editing !== undefined} value={key} onValueChange={setKey} />
      </Field>
      <Field label="Type">
        <Select value={format} options={FORMATS} onValueChange={setFormat} />
      </Field>
      <Field label="Value" error={!read && 'Write it as JSON, such as 42, true or ["a", "b"].'}>
        <Textarea mono={format === "json"} value={text} onValueChange={setText} />
      </Field>
    </FormDialog>
  );
}
