import type { JsonObject } from "@patchbay/json";
import type { ReactNode } from "react";
import { showing } from "./cursor.ts";
import type { FieldProps } from "./fields.tsx";
import { AddButton, Group } from "./layout.tsx";
import { MemberRows, withBlankMember } from "./value-editor.tsx";

/** Values to start a run or a call with, with a row ready for each key that is known to be read. */
export function SeedField({ of, label, keys }: FieldProps<JsonObject> & { keys: string[] }): ReactNode {
  const missing = keys.filter((key) => !Object.hasOwn(of.value, key));
  const values: JsonObject = { ...of.value, ...Object.fromEntries(missing.map((key) => [key, ""])) };
  // Each edit writes every row, so that the rows keep their order.
  const rows = showing(of, values);
  return (
    <Group
      label={label}
      actions={<AddButton label="Add key" onAdd={() => of.set(withBlankMember(values))} />}
    >
      <MemberRows of={rows} />
    </Group>
  );
}
