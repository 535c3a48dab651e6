import { parseJson, type JsonValue } from "@patchbay/json";
import { Braces } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Textarea } from "../ui/input.tsx";
import type { FieldProps } from "./fields.tsx";
import { useMessages } from "./findings.ts";
import { Group } from "./layout.tsx";
import { ValueEditor } from "./value-editor.tsx";

/** A value in the builder or, for whoever has some to paste, as JSON. */
export function ValueField({ of, label, hint }: FieldProps<JsonValue>): ReactNode {
  const [isRaw, setRaw] = useState(false);
  const toggle = (
    <Button
      variant="ghost"
      size="sm"
      icon={Braces}
      aria-pressed={isRaw}
      className="aria-pressed:bg-hover aria-pressed:text-ink"
      onClick={() => setRaw(!isRaw)}
    >
      JSON
    </Button>
  );
  return (
    <Group label={label} hint={hint} actions={toggle}>
      {isRaw ? <RawValue of={of} label={`${label} as JSON`} /> : <ValueEditor of={of} label={label} />}
    </Group>
  );
}

function RawValue({ of, label }: FieldProps<JsonValue>): ReactNode {
  const { error, warning } = useMessages(of.path);
  const [typed, setTyped] = useState<{ text: string; value: JsonValue; problem?: string }>();
  const current = typed?.value === of.value ? typed : undefined;

  function change(text: string): void {
    try {
      const value = parseJson(text);
      setTyped({ text, value });
      of.set(value);
    } catch (problem) {
      setTyped({
        text,
        value: of.value,
        problem: `Not applied, because it is not JSON: ${(problem as Error).message}`,
      });
    }
  }

  return (
    <Field label={label} hideLabel error={current?.problem ?? error} warning={warning}>
      <Textarea
        mono
        value={current?.text ?? JSON.stringify(of.value, null, 2)}
        onChange={({ target }) => change(target.value)}
      />
    </Field>
  );
}
