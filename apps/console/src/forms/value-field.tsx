import type { JsonValue } from "@patchbay/json";
import { Braces } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { Textarea } from "../ui/input.tsx";
import { CheckedField, type FieldProps } from "./fields.tsx";
import { Group } from "./layout.tsx";
import { JSON_TEXT } from "./syntaxes.ts";
import { blockForm, useParsedText } from "./use-parsed-text.ts";
import { ValueEditor } from "./value-editor.tsx";

/** A value in the builder or, for whoever has some to paste, as JSON. */
export function ValueField({ of, label, hint }: FieldProps<JsonValue>): ReactNode {
  const { text, problem, change } = useParsedText(of, JSON_TEXT);
  const [isRaw, setRaw] = useState(false);
  // The builder would show the old value in place of the text.
  if (problem && !isRaw) setRaw(true);
  const actions = (
    <>
      {problem && (
        <Button variant="ghost" size="sm" onClick={() => change(JSON_TEXT.print(of.value))}>
          Discard this text
        </Button>
      )}
      <Button
        variant="ghost"
        size="sm"
        icon={Braces}
        aria-pressed={isRaw}
        disabled={Boolean(problem)}
        className="aria-pressed:bg-hover aria-pressed:text-ink"
        onClick={() => setRaw(!isRaw)}
      >
        JSON
      </Button>
    </>
  );
  return (
    <Group label={label} hint={hint} actions={actions}>
      {isRaw ? (
        <CheckedField of={of} label={`${label} as JSON`} hideLabel problem={problem}>
          <Textarea mono ref={blockForm(problem)} value={text} onValueChange={change} />
        </CheckedField>
      ) : (
        <ValueEditor of={of} label={label} />
      )}
    </Group>
  );
}
