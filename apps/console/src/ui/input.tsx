import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn.ts";
import { useFieldControl } from "./field.tsx";

/** Phones zoom in on a control whose text is under 16 px. */
export const CONTROL_CLASSES =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink shadow-control -outline-offset-1 placeholder:text-muted disabled:bg-sunken disabled:text-muted aria-invalid:border-danger aria-invalid:outline-danger max-sm:text-base";
const MONO_CLASSES = "font-mono text-xs";

interface TextControlProps {
  mono?: boolean;
  onValueChange?: (text: string) => void;
}

export function Input({
  mono,
  onValueChange,
  className,
  ...props
}: ComponentProps<"input"> & TextControlProps): ReactNode {
  return (
    <input
      autoComplete="off"
      spellCheck={!mono}
      onChange={({ target }) => onValueChange?.(target.value)}
      className={cn(CONTROL_CLASSES, "h-8", mono && MONO_CLASSES, className)}
      {...useFieldControl()}
      {...props}
    />
  );
}

/** Grows with its text. */
export function Textarea({
  mono,
  onValueChange,
  className,
  ...props
}: ComponentProps<"textarea"> & TextControlProps): ReactNode {
  return (
    <textarea
      spellCheck={!mono}
      onChange={({ target }) => onValueChange?.(target.value)}
      className={cn(
        CONTROL_CLASSES,
        "field-sizing-content max-h-96 min-h-16 py-1.5",
        mono && MONO_CLASSES,
        className,
      )}
      {...useFieldControl()}
      {...props}
    />
  );
}

interface SelectProps<Value> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: Value;
  onValueChange: (value: Value) => void;
  options: readonly (Value | { value: Value; label: string })[];
}

/** The browser's own list, which is the best one on a phone and with a screen reader. */
export function Select<Value extends string>({
  onValueChange,
  options,
  className,
  ...props
}: SelectProps<Value>): ReactNode {
  return (
    <span className={cn("relative block min-w-0", className)}>
      <select
        className={cn(CONTROL_CLASSES, "h-8 appearance-none truncate pr-7")}
        onChange={(event) => onValueChange(event.target.value as Value)}
        {...useFieldControl()}
        {...props}
      >
        {options.map((option) => {
          const { value, label } = typeof option === "string" ? { value: option, label: option } : option;
          return (
            <option key={value} value={value}>
              {label}
            </option>
          );
        })}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-muted" />
    </span>
  );
}
