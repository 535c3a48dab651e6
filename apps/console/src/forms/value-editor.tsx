import { isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";
import type { ReactNode } from "react";
import { Select } from "../ui/input.tsx";
import { elementsOf, renameMember, type Cursor } from "./cursor.ts";
import { NumberField, optionsOf, TemplateField } from "./fields.tsx";
import { KeyInput } from "./key-input.tsx";
import { AddButton, RemoveButton, Rows } from "./layout.tsx";
import { convertValue, typeOfValue, VALUE_TYPES } from "./value-type.ts";

interface ValueEditorProps {
  of: Cursor<JsonValue>;
  label: string;
  before?: ReactNode;
  after?: ReactNode;
}

/** Any JSON value, built by clicking. */
export function ValueEditor({ of, label, before, after }: ValueEditorProps): ReactNode {
  const { value } = of;
  const field = { label, hideLabel: true, className: "min-w-28 flex-1" };
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div className="flex flex-wrap items-start gap-1.5">
        {before}
        <Select
          aria-label={`Type of ${label}`}
          className="w-28 shrink-0 sm:w-24"
          value={typeOfValue(value)}
          options={optionsOf(VALUE_TYPES)}
          onValueChange={(type) => of.set(convertValue(value, type))}
        />
        <div className="flex flex-1 items-start justify-end gap-1.5">
          {typeof value === "string" && <TemplateField of={of.as(value)} placeholder="value" {...field} />}
          {typeof value === "number" && <NumberField of={of.as(value)} {...field} />}
          {typeof value === "boolean" && (
            <Select
              aria-label={label}
              className="flex-1"
              value={String(value)}
              options={["true", "false"]}
              onValueChange={(text) => of.set(text === "true")}
            />
          )}
          {after}
        </div>
      </div>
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
              siblings={of.value}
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
