import { secretNameIn } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { useAllSecrets } from "../api/use-all.ts";
import { CheckedField, type FieldProps } from "../forms/fields.tsx";
import { Select } from "../ui/input.tsx";
import { optionsWith } from "./agent-select.tsx";

export function SecretSelect(field: FieldProps<string | undefined>): ReactNode {
  const chosen = field.of.value ?? "";
  const secrets = useAllSecrets().data?.map(({ name }) => ({ id: `{{secrets.${name}}}`, name }));
  return (
    <CheckedField {...field}>
      <Select
        value={chosen}
        options={optionsWith(
          chosen,
          secrets ?? [],
          "None",
          `${secretNameIn(chosen)}${secrets ? " (deleted)" : ""}`,
        )}
        onValueChange={(token) => field.of.set(token || undefined)}
      />
    </CheckedField>
  );
}
