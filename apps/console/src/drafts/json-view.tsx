import type { Finding } from "@patchbay/definitions";
import { parseJson } from "@patchbay/json";
import { use, useState, type ReactNode } from "react";
import type { z } from "zod";
import { CodeEditor } from "../forms/code-editor.tsx";
import { FindingsContext, schemaErrors } from "../forms/findings.ts";
import type { Named } from "./draft-kinds.ts";
import { FindingList } from "./finding-list.tsx";
import type { Draft } from "./use-draft.ts";

export function JsonView<Value extends Named>({
  draft: { kind, store, state },
}: {
  draft: Draft<Value>;
}): ReactNode {
  const findings = use(FindingsContext);
  // Text stays as it was typed for as long as it stands for the draft.
  const [typed, setTyped] = useState<{ text: string; value: Value }>();
  const { value } = store;
  return (
    <div className="flex flex-col gap-3">
      <CodeEditor
        label="Definition as JSON"
        language="json"
        value={state.json ?? (typed?.value === value ? typed.text : JSON.stringify(value, null, 2))}
        onValueChange={(text) => {
          store.writeJson(text);
          setTyped(store.state.json === undefined ? { text, value: store.value } : undefined);
        }}
      />
      <div className="sticky bottom-3 max-h-40 empty:hidden">
        <FindingList
          findings={
            state.json === undefined ? findings : { errors: errorsIn(state.json, kind.schema), warnings: [] }
          }
        />
      </div>
    </div>
  );
}

function errorsIn(text: string, schema: z.ZodType): Finding[] {
  try {
    return schemaErrors(schema, parseJson(text));
  } catch (error) {
    return [{ path: "", code: "not_json", message: `This is not JSON: ${(error as Error).message}` }];
  }
}
