import { isReservedKey, reservedKeyMessage, type Contact } from "@patchbay/definitions";
import { getMember, parseJson, type JsonValue } from "@patchbay/json";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { codeOf } from "../api/errors.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Select, Textarea } from "../ui/input.tsx";
import { JsonTree } from "../ui/json-tree.tsx";
import { writeField } from "./write-field.ts";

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
  // `contact` is read again behind the dialog, which is not the same as the person having seen it.
  const [opened] = useState(contact);
  const [typedKey, setKey] = useState("");
  const key = editing ?? typedKey.trim();
  const [format, setFormat] = useState<"text" | "json">(typeof current === "string" ? "text" : "json");
  const [text, setText] = useState(typeof current === "string" ? current : JSON.stringify(current, null, 2));
  const [refused, setRefused] = useState<string>();
  // After a refusal, the dialog shows what the record has now.
  const seen = refused === key ? { ...contact, id: opened.id } : opened;
  const save = useMutation({
    mutationFn: (value: JsonValue) => writeField(seen, key, value),
    meta: { showsError: true },
    onSuccess: onClose,
    onError: (error) => codeOf(error) === "CONFLICT" && setRefused(key),
  });
  const theirs = getMember(seen.userdata, key);
  const read = readValue(text, format);
  const isTaken = editing === undefined && theirs !== undefined;
  return (
    <FormDialog
      title={editing === undefined ? "Add a field" : "Edit the field"}
      submitLabel={refused === key ? "Save mine instead" : "Save"}
      status={save}
      disabled={!read || (editing === undefined && key === "") || isReservedKey(key)}
      onSubmit={() => read && save.mutate(read.value)}
      onClose={onClose}
    >
      <Field
        label="Key"
        error={isReservedKey(key) && reservedKeyMessage(key)}
        warning={isTaken && "The record has this key. Saving replaces its value."}
      >
        <Input
          mono
          required
          disabled={editing !== undefined}
          value={editing ?? typedKey}
          onValueChange={setKey}
        />
      </Field>
      <Field label="Type">
        <Select value={format} options={FORMATS} onValueChange={setFormat} />
      </Field>
      <Field label="Value" error={!read && 'Write it as JSON, such as 42, true or ["a", "b"].'}>
        <Textarea mono={format === "json"} value={text} onValueChange={setText} />
      </Field>
      {refused === key && (
        <div role="group" aria-label="In the record now" className="rounded-md border px-3 py-2">
          <p className="text-xs text-muted">In the record now</p>
          {theirs === undefined ? "Not set" : <JsonTree value={theirs} openDepth={1} />}
        </div>
      )}
    </FormDialog>
  );
}
