import type { ReactNode } from "react";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";

/** Drops what people write between the digits, and the `(0)` that is only dialled from inside a country. */
export const compactNumber = (typed: string): string => typed.replace(/\(0\)|[\s().\p{Pd}\p{Cf}]/gu, "");

export function PhoneNumberField({
  label,
  error,
  value,
  onValueChange,
}: {
  label: string;
  error?: string;
  value: string;
  onValueChange: (typed: string) => void;
}): ReactNode {
  return (
    <Field label={label} hint="With + and its country code." error={error}>
      <Input
        mono
        required
        type="tel"
        placeholder="+1 555 555 0123"
        value={value}
        onValueChange={onValueChange}
      />
    </Field>
  );
}
