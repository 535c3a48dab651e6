import { ROLES, type Role } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { humanize } from "../lib/format.ts";
import { Field } from "../ui/field.tsx";
import { Select } from "../ui/input.tsx";

export const ROLE_OPTIONS = ROLES.map((value) => ({ value, label: humanize(value) }));

export const ROLE_POWERS: Record<Role, string> = {
  viewer: "Reads tools, agents, calls and contacts.",
  editor: "Builds, publishes and runs, and edits or erases contacts.",
  admin: "Does everything, and manages secrets, keys and members.",
};

export function RoleField({ value, onChange }: { value: Role; onChange: (role: Role) => void }): ReactNode {
  return (
    <Field label="Role" hint={ROLE_POWERS[value]}>
      <Select value={value} options={ROLE_OPTIONS} onValueChange={onChange} />
    </Field>
  );
}
