import { useState, type ReactNode } from "react";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";

interface KeyInputProps {
  label: string;
  name: string;
  siblings: object;
  onRename: (name: string) => void;
  className?: string;
}

/** The name of an object's member. A name that would overwrite another member never reaches the object. */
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
    if (held !== undefined && !isTaken(held)) onRename(held);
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
