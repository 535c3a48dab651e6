import { isOpenApi } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Textarea } from "../ui/input.tsx";
import { ImportReport } from "./import-report.tsx";
import { OperationPicker } from "./operation-picker.tsx";

export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [pasted, setPasted] = useState("");
  const [file, setFile] = useState<File>();
  const read = useMutation({
    meta: { showsError: true },
    // A command may hold a credential, which should not outlive the dialog.
    gcTime: 0,
    async mutationFn() {
      const text = file ? await file.text() : pasted;
      return isOpenApi(text)
        ? { document: text, listing: await client.imports.listOperations.mutate({ document: text }) }
        : { result: await client.imports.curl.mutate({ command: text }) };
    },
  });
  if (read.data?.result) return <ImportReport result={read.data.result} onClose={onClose} />;
  if (read.data)
    return <OperationPicker document={read.data.document} listing={read.data.listing} onClose={onClose} />;
  return (
    <FormDialog
      wide
      title="Import tools"
      description="Each request becomes a draft, and each credential in a command a secret."
      submitLabel="Continue"
      status={read}
      disabled={!file && pasted.trim() === ""}
      onSubmit={read.mutate}
      onClose={onClose}
    >
      <Field label="A cURL command or an OpenAPI document">
        <Textarea
          mono
          className="min-h-40"
          autoComplete="off"
          disabled={Boolean(file)}
          placeholder="curl https://api.example.com/orders/17"
          value={pasted}
          onValueChange={setPasted}
        />
      </Field>
      <Field label="Or a file" hint="OpenAPI 3.0 or 3.1, in JSON or YAML.">
        <Input
          type="file"
          className="h-auto py-1.5 file:mr-3 file:font-medium"
          onChange={({ target }) => setFile(target.files?.[0])}
        />
      </Field>
    </FormDialog>
  );
}
