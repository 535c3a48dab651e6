import type { ReactNode } from "react";
import { cn } from "../ui/cn.ts";
import { Field } from "../ui/field.tsx";
import { Input, Select, Textarea } from "../ui/input.tsx";
import { Switch } from "../ui/switch.tsx";
import type { Cursor } from "./cursor.ts";
import { FindingText } from "./finding-text.tsx";
import { useMessages } from "./findings.ts";
import { listOf, NUMBER, optional as orBlank, WORD, type Syntax } from "./syntaxes.ts";
import { TemplateInput } from "./template-input.tsx";
import { blockForm, useParsedText } from "./use-parsed-text.ts";

export interface FieldProps<Value> {
  of: Cursor<Value>;
  label: string;
  hint?: ReactNode;
  hideLabel?: boolean;
  className?: string;
}

interface TextProps extends FieldProps<string | undefined> {
  placeholder?: string;
  /** Empty text removes the field from the definition. */
  optional?: boolean;
  prose?: boolean;
}

/** A label with the findings of the value that it is for. */
export function CheckedField({
  of,
  problem,
  ...props
}: FieldProps<unknown> & { problem?: string; children: ReactNode }): ReactNode {
  const { error, warning } = useMessages(of.path);
  // While a token is being picked, it is no news that it is not closed.
  const className = cn("[&:has([aria-activedescendant])>p]:invisible", props.className);
  return <Field {...props} className={className} error={problem ?? error} warning={warning} />;
}

export function TextField({
  placeholder,
  optional,
  prose,
  multiline,
  ...field
}: TextProps & { multiline?: boolean }): ReactNode {
  const Control = multiline ? Textarea : Input;
  return (
    <CheckedField {...field}>
      <Control
        mono={!prose}
        placeholder={placeholder}
        value={field.of.value ?? ""}
        onValueChange={(text) => field.of.set(optional ? text || undefined : text)}
      />
    </CheckedField>
  );
}

export function TemplateField({
  placeholder,
  optional,
  prose,
  inputClassName,
  ...field
}: TextProps & { inputClassName?: string }): ReactNode {
  return (
    <CheckedField {...field}>
      <TemplateInput
        prose={prose}
        placeholder={placeholder}
        className={inputClassName}
        value={field.of.value ?? ""}
        onValueChange={(text) => field.of.set(optional ? text || undefined : text)}
      />
    </CheckedField>
  );
}

/** A value that is typed as one line of text. */
export function ParsedField<Value>({
  syntax,
  placeholder,
  mono,
  ...field
}: FieldProps<Value> & { syntax: Syntax<Value>; placeholder?: string; mono?: boolean }): ReactNode {
  const { text, problem, change } = useParsedText(field.of, syntax);
  return (
    <CheckedField {...field} problem={problem}>
      <Input
        ref={blockForm(problem)}
        mono={mono}
        placeholder={placeholder}
        value={text}
        onValueChange={change}
      />
    </CheckedField>
  );
}

export function NumberField({
  optional,
  ...field
}: FieldProps<number | undefined> & { optional?: boolean }): ReactNode {
  const syntax = orBlank(NUMBER);
  return <ParsedField {...field} syntax={optional ? syntax : { ...syntax, parse: NUMBER.parse }} />;
}

export function ListField(field: FieldProps<string[]> & { placeholder?: string }): ReactNode {
  return <ParsedField mono syntax={listOf(WORD)} {...field} />;
}

/** `labels` names every value, so the compiler asks for a label when the schema gains one. */
export function SelectField<Value extends string>({
  labels,
  ...field
}: FieldProps<Value> & { labels: Record<NoInfer<Value>, string> }): ReactNode {
  return (
    <CheckedField {...field}>
      <Select
        value={field.of.value}
        options={optionsOf(labels)}
        onValueChange={(value) => field.of.set(value)}
      />
    </CheckedField>
  );
}

export function optionsOf<Value extends string>(
  labels: Record<Value, string>,
): { value: Value; label: string }[] {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}

export function SwitchField({
  of,
  label,
  hint,
  optional,
}: FieldProps<boolean | undefined> & { optional?: boolean }): ReactNode {
  return (
    <div className="flex flex-col gap-1">
      <Switch
        label={label}
        hint={hint}
        checked={of.value ?? false}
        onCheckedChange={(on) => of.set(optional ? on || undefined : on)}
      />
      <FindingText path={of.path} />
    </div>
  );
}
