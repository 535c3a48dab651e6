import type { ReactNode } from "react";
import { renameMember } from "./cursor.ts";
import { TemplateField, type FieldProps } from "./fields.tsx";
import { KeyInput } from "./key-input.tsx";
import { AddButton, Group, RemoveButton, Rows } from "./layout.tsx";
import { withBlankMember } from "./value-editor.tsx";

/** Names with text values, such as headers. `noun` is what one of them is called. */
export function PairsField({
  of,
  label,
  hint,
  noun,
}: FieldProps<Record<string, string>> & { noun: string }): ReactNode {
  return (
    <Group
      label={label}
      hint={hint}
      actions={<AddButton label={`Add ${noun}`} onAdd={() => of.set(withBlankMember(of.value))} />}
    >
      <Rows>
        {Object.keys(of.value).map((name, index) => (
          <div key={index} className="flex items-start gap-1.5">
            <KeyInput
              label={`Name of ${noun} ${index + 1}`}
              name={name}
              within={of}
              className="w-1/3 shrink-0"
              onRename={(to) => of.set(renameMember(of.value, name, to))}
            />
            <TemplateField
              of={of.at(name)}
              label={`Value of ${name || noun}`}
              hideLabel
              placeholder="value"
              className="flex-1"
            />
            <RemoveButton label={`Remove ${name || noun}`} of={of.at(name)} />
          </div>
        ))}
      </Rows>
    </Group>
  );
}
