import { isBigIntegerText, isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";
import { useState, type ReactNode } from "react";
import { Select } from "../ui/input.tsx";
import { elementsOf, renameMember, type Cursor } from "./cursor.ts";
import { CheckedField, optionsOf } from "./fields.tsx";
import { KeyInput } from "./key-input.tsx";
import { AddButton, RemoveButton, Rows } from "./layout.tsx";
import { LONG_NUMBER, WORD, type Syntax } from "./syntaxes.ts";
import { TemplateInput } from "./template-input.tsx";
import { useParsedText } from "./use-parsed-text.ts";
import { useTypeChange } from "./use-type-change.ts";
import { convertValue, isLoneToken, typeOfValue, VALUE_TYPES, type ValueType } from "./value-type.ts";

const NUMBER_OR_TOKEN: Syntax<number | string> = {
  ...LONG_NUMBER,
  parse: (text) => (isLoneToken(text) ? text : LONG_NUMBER.parse(text)),
};
const LONG_INTEGER = "This is too long for a number, so it is text, with every digit.";

interface ValueEditorProps {
  of: Cursor<JsonValue>;
  label: string;
  before?: ReactNode;
  after?: ReactNode;
}

/** Any JSON value, built by clicking. */
export function ValueEditor({ of, label, before, after }: ValueEditorProps): ReactNode {
  const { value } = of;
  const type = typeOfValue(value);
  const changeType = useTypeChange(of, type);
  const [refused, setRefused] = useState<{ value: JsonValue; type: ValueType }>();
  const note = refused?.value === value ? whyNot(value, refused.type) : undefined;

  function choose(to: ValueType): void {
    const converted = convertValue(value, to);
    setRefused(converted === undefined ? { value, type: to } : undefined);
    if (converted !== undefined) changeType(to, converted);
  }

  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div className="flex flex-wrap items-start gap-1.5">
        {before}
        <Select
          aria-label={`Type of ${label}`}
          className="w-28 shrink-0 sm:w-24"
          value={type}
          options={optionsOf(VALUE_TYPES)}
          onValueChange={choose}
        />
        <div className="flex flex-1 items-start justify-end gap-1.5">
          {(typeof value === "string" || typeof value === "number") && (
            <TypedValue of={of.as(value)} label={label} />
          )}
          {typeof value === "boolean" && (
            <Select
              aria-label={label}
              className="min-w-24 flex-1"
              value={String(value)}
              options={["true", "false"]}
              onValueChange={(text) => of.set(text === "true")}
            />
          )}
          {after}
        </div>
      </div>
      {note && (
        <p role="status" className="text-xs text-muted">
          {note}
        </p>
      )}
      {typeof value === "object" && value !== null && (
        <div
          role="group"
          aria-label={`Members of ${label}`}
          className="ml-1 flex flex-col gap-1 border-l pl-2.5"
        >
          {isJsonObject(value) ? (
            <MemberRows of={of.as(value)} />
          ) : (
            <ElementRows of={of.as(value)} label={label} />
          )}
          <AddButton
            label={isJsonObject(value) ? "Add field" : "Add item"}
            className="self-start"
            onAdd={() => of.set(isJsonObject(value) ? withBlankMember(value) : [...value, ""])}
          />
        </div>
      )}
    </div>
  );
}

/** One control for both, since typing turns a number into text when it becomes a token or grows too long. */
function TypedValue({ of, label }: { of: Cursor<string | number>; label: string }): ReactNode {
  const isText = typeof of.value === "string";
  const { text, problem, change } = useParsedText(of, isText ? WORD : NUMBER_OR_TOKEN);
  const hint = isText && isBigIntegerText(text) && LONG_INTEGER;
  return (
    <CheckedField of={of} label={label} hideLabel hint={hint} problem={problem} className="min-w-28 flex-1">
      <TemplateInput placeholder="value" problem={problem} value={text} onValueChange={change} />
    </CheckedField>
  );
}

function whyNot(value: JsonValue, type: ValueType): string | undefined {
  if (isLoneToken(value))
    return `A token alone keeps the type of its value, so this is a ${type} whenever that is one.`;
  if (typeof value === "string" && isBigIntegerText(value) && type === "number") return undefined;
  return `This is not a ${type}, so it stays as it is. Empty it to start a ${type}.`;
}

export function withBlankMember<Member>(object: Record<string, Member>): Record<string, Member | string> {
  return { ...object, "": object[""] ?? "" };
}

export function MemberRows({ of }: { of: Cursor<JsonObject> }): ReactNode {
  return (
    <Rows>
      {Object.keys(of.value).map((name, index) => (
        <ValueEditor
          key={index}
          of={of.at(name)}
          label={`Value of ${name || "field"}`}
          before={
            <KeyInput
              label={`Name of field ${index + 1}`}
              name={name}
              within={of}
              className="w-[28%] min-w-24"
              onRename={(to) => of.set(renameMember(of.value, name, to))}
            />
          }
          after={<RemoveButton label={`Remove ${name || "field"}`} of={of.at(name)} />}
        />
      ))}
    </Rows>
  );
}

function ElementRows({ of, label }: { of: Cursor<JsonValue[]>; label: string }): ReactNode {
  return (
    <Rows>
      {elementsOf(of).map((element, index) => (
        <ValueEditor
          key={index}
          of={element}
          label={`${label}, item ${index + 1}`}
          after={<RemoveButton label={`Remove item ${index + 1}`} of={element} />}
        />
      ))}
    </Rows>
  );
}
