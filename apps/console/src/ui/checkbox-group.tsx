import type { ReactNode } from "react";

interface CheckboxGroupProps<Value> {
  label: string;
  options: readonly Value[];
  value: readonly Value[];
  onValueChange: (value: Value[]) => void;
  labelOf: (option: Value) => ReactNode;
}

/** Several choices, of which at least one must be made. */
export function CheckboxGroup<Value extends string>({
  label,
  options,
  value,
  onValueChange,
  labelOf,
}: CheckboxGroupProps<Value>): ReactNode {
  const toggle = (toggled: Value): void =>
    onValueChange(options.filter((option) => value.includes(option) !== (option === toggled)));
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-xs font-medium">{label}</legend>
      <div className="flex flex-wrap gap-x-4 gap-y-1">
        {options.map((option) => (
          <label key={option} className="flex min-h-6 items-center gap-1.5">
            <input
              type="checkbox"
              className="size-3.5 accent-accent-solid"
              required={value.length === 0}
              checked={value.includes(option)}
              onChange={() => toggle(option)}
            />
            {labelOf(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
