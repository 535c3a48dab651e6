import { use, useState } from "react";
import type { Cursor } from "./cursor.ts";
import type { Syntax } from "./syntaxes.ts";
import { unfinishedAt, UnfinishedContext } from "./unfinished.ts";

export interface ParsedText {
  text: string;
  /** Why the text is no value yet. */
  problem: string | undefined;
  change: (text: string) => void;
}

/**
 * The text of a field whose value is not text. `1.` or `a, ` stays as typed for as long as it stands for the value.
 * Text that stands for none goes to the document's owner, or stays here in a form that has none.
 */
export function useParsedText<Value>(of: Cursor<Value>, syntax: Syntax<Value>): ParsedText {
  const owner = use(UnfinishedContext);
  const [typed, setTyped] = useState<{ text: string; standsFor: string; problem?: string }>();
  const printed = syntax.print(of.value);
  const held = owner && unfinishedAt(owner.unfinished, of.path);
  const shown = held?.syntax === syntax.name ? held : typed?.standsFor === printed ? typed : undefined;

  function change(text: string): void {
    let value: Value;
    try {
      value = syntax.parse(text);
    } catch (error) {
      const problem = (error as Error).message;
      setTyped(owner ? undefined : { text, standsFor: printed, problem });
      return owner?.hold(of.path, { syntax: syntax.name, text, problem });
    }
    setTyped({ text, standsFor: syntax.print(value) });
    of.set(value);
    owner?.hold(of.path, undefined);
  }

  return { text: shown?.text ?? printed, problem: shown?.problem, change };
}

/** As a control's `ref`, it keeps the form around it from being sent with the value that the text replaced. */
export function blockForm(
  problem: string | undefined,
): (control: HTMLInputElement | HTMLTextAreaElement | null) => void {
  return (control) => control?.setCustomValidity(problem ?? "");
}
