import { use, useState, type ReactNode } from "react";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import type { Cursor } from "./cursor.ts";
import { pathOfName, unfinishedAt, UnfinishedContext } from "./unfinished.ts";
import { blockForm } from "./use-parsed-text.ts";

const TAKEN = "This name is taken.";
const WAITING = "Press Enter in this field to use the name.";

interface KeyInputProps {
  label: string;
  name: string;
  /** The object that has the member. */
  within: Cursor<object>;
  onRename: (name: string) => void;
  className?: string;
}

/** The name of an object's member. A name that would overwrite another member is unfinished text. */
export function KeyInput({ label, name, within, onRename, className }: KeyInputProps): ReactNode {
  const [held, hold] = useHeldName(within, name);
  const isTaken = (text: string): boolean => text !== name && Object.hasOwn(within.value, text);
  const problemOf = (text: string): string => (isTaken(text) ? TAKEN : WAITING);
  const problem = held === undefined ? undefined : problemOf(held);

  function rename(text: string): void {
    hold(undefined);
    onRename(text);
  }

  function change(text: string): void {
    // An object puts whole-number keys first, which would move the row away from under the caret.
    if (isTaken(text) || /^\d+$/.test(text)) hold({ text, problem: problemOf(text) });
    else rename(text);
  }

  function finish(): void {
    if (held !== undefined && !isTaken(held)) rename(held);
  }

  return (
    <Field
      label={label}
      hideLabel
      className={className}
      warning={name === "" && "Give it a name."}
      error={problem}
    >
      <Input
        mono
        ref={blockForm(problem)}
        placeholder="name"
        value={held ?? name}
        onValueChange={change}
        onBlur={finish}
        onKeyDown={({ key }) => key === "Enter" && finish()}
      />
    </Field>
  );
}

/** The text goes to the document's owner, or stays here in a form that has none. */
function useHeldName(
  within: Cursor<object>,
  name: string,
): [string | undefined, (held: { text: string; problem: string } | undefined) => void] {
  const owner = use(UnfinishedContext);
  const [own, setOwn] = useState<{ name: string; text: string }>();
  if (!owner)
    return [own?.name === name ? own.text : undefined, (held) => setOwn(held && { name, text: held.text })];
  const path = pathOfName([...within.path, name]);
  return [
    unfinishedAt(owner.unfinished, path)?.text,
    (held) => owner.hold(path, held && { ...held, syntax: "name" }),
  ];
}
