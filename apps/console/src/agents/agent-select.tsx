import type { ReactNode } from "react";
import { useAll } from "../api/use-all.ts";
import { CheckedField, type FieldProps } from "../forms/fields.tsx";
import { Select } from "../ui/input.tsx";

export const HANDOFF_CONTEXTS = {
  transcript: "The transcript",
  summary: "A summary",
  none: "Nothing of the call",
};

/** The options of a list, and the chosen value too, as `gone`, if it is not among them. */
export function optionsWith(
  chosen: string,
  items: { id: string; name: string }[],
  blank: string,
  gone = "Not available",
): { value: string; label: string }[] {
  const options = [{ value: "", label: blank }, ...items.map(({ id, name }) => ({ value: id, label: name }))];
  return options.some(({ value }) => value === chosen)
    ? options
    : [...options, { value: chosen, label: gone }];
}

export function AgentSelect(field: FieldProps<string | undefined>): ReactNode {
  const chosen = field.of.value ?? "";
  const agents = useAll("agents").data;
  return (
    <CheckedField {...field}>
      <Select
        value={chosen}
        options={optionsWith(chosen, agents ?? [], "Choose an agent", agents ? "A deleted agent" : "…")}
        onValueChange={(id) => field.of.set(id)}
      />
    </CheckedField>
  );
}
