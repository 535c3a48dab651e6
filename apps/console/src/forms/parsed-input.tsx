import { useState, type ComponentProps, type ReactNode } from "react";
import { Input } from "../ui/input.tsx";

interface ParsedInputProps extends Omit<
  ComponentProps<typeof Input>,
  "value" | "onChange" | "onValueChange"
> {
  /** The value, spelled in the usual way. */
  text: string;
  onTextChange: (text: string) => void;
}

/** Leaves text as it was typed while its owner tidies it. For text that may stand for no value, use `ParsedField`. */
export function ParsedInput({ text, onTextChange, ...props }: ParsedInputProps): ReactNode {
  const [typed, setTyped] = useState<{ raw: string; standsFor?: string }>();
  if (typed && typed.standsFor !== text)
    setTyped(typed.standsFor === undefined ? { ...typed, standsFor: text } : undefined);
  return (
    <Input
      value={typed?.raw ?? text}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped({ raw: target.value });
        onTextChange(target.value);
      }}
      {...props}
    />
  );
}
