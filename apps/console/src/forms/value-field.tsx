import { parseJson, type JsonValue } from "@patchbay/json";
import { Braces } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { useConfirm } from "../ui/confirm.tsx";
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
  const confirm = useConfirm();
  // Only JSON can be part of the draft, so other text goes with this box.
  const offerUnapplied = useEffectEvent(() => {
    if (!current?.problem || current.text.trim() === "") return;
    confirm({
      title: "This text is not JSON, so it was not saved",
      description: (
        <code className="mt-2 block rounded-md border bg-sunken p-2.5 text-xs whitespace-pre-wrap select-all">
          {current.text}
        </code>
      ),
      confirmLabel: "Copy the text",
      action: () => navigator.clipboard.writeText(current.text),
    });
  });
  useEffect(() => () => offerUnapplied(), []);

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
      <Textarea mono value={current?.text ?? JSON.stringify(of.value, null, 2)} onValueChange={change} />
    </Field>
  );
}
