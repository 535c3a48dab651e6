import { useState, type ReactNode } from "react";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { freeName } from "./free-name.ts";

interface KeyInputProps {
  label: string;
  name: string;
  siblings: object;
  onRename: (name: string) => void;
  className?: string;
}

/** The name of an object's member. A name that would overwrite another member gets a number. */
export function KeyInput({ label, name, siblings, onRename, className }: KeyInputProps): ReactNode {
  const [held, setHeld] = useState<string>();
  const isTaken = (text: string): boolean => text !== name && Object.hasOwn(siblings, text);

  function change(text: string): void {
    // An object puts whole-number keys first, which would move the row away from under the caret.
    const waits = isTaken(text) || /^\d+$/.test(text);
    setHeld(waits ? text : undefined);
    if (!waits) onRename(text);
  }

  function leave(): void {
    if (held !== undefined) onRename(freeName(held, isTaken));
    setHeld(undefined);
  }

  return (
    <Field
      label={label}
      hideLabel
      className={className}
      warning={name === "" && "Give it a name."}
      error={held !== undefined && isTaken(held) && "This name is taken."}
    >
      <Input mono placeholder="name" value={held ?? name} onValueChange={change} onBlur={leave} />
    </Field>
  );
}
