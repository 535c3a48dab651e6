import { declaredArguments } from "@patchbay/definitions";
import { isBigIntegerText, isJsonObject, toText, type JsonObject, type JsonValue } from "@patchbay/json";
import type { ReactNode } from "react";
import type { Cursor } from "../../forms/cursor.ts";
import { ParsedField, TextField } from "../../forms/fields.tsx";
import { LONG_NUMBER, optional } from "../../forms/syntaxes.ts";
import { ValueField } from "../../forms/value-field.tsx";
import { Field } from "../../ui/field.tsx";
import { Select } from "../../ui/input.tsx";
import { asObject, listArguments, typeOfArgument } from "./argument-schema.ts";

/** Fills in a tool's arguments as the model would. A field that is left empty is not sent. */
export function ArgumentsForm({ schema, of }: { schema: JsonObject; of: Cursor<JsonObject> }): ReactNode {
  const listed = listArguments(schema);
  return [...declaredArguments(schema)].filter(Boolean).map((name) => {
    const argument = listed.find((candidate) => candidate.name === name);
    return (
      <ArgumentField
        key={name}
        of={of.at(name)}
        label={argument?.isRequired ? name : `${name} (optional)`}
        schema={argument?.schema ?? {}}
      />
    );
  });
}

/** What the form shows, and so all that a run may get: nothing of an argument that was since removed or retyped. */
export function declaredOnly(schema: JsonObject, values: JsonObject): JsonObject {
  const declared = declaredArguments(schema);
  const schemas = new Map(listArguments(schema).map((argument) => [argument.name, argument.schema]));
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) => {
      const shown = name && declared.has(name) ? shownValue(schemas.get(name) ?? {}, value) : undefined;
      return shown === undefined ? [] : [[name, shown]];
    }),
  );
}

function shownValue(schema: JsonObject, value: JsonValue | undefined): JsonValue | undefined {
  const type = typeOfArgument(schema);
  const choices = choicesOf(schema);
  if (choices) return choices.find((choice) => choice === value);
  if (type === "string") return toText(value) || undefined;
  if (type === "number" || type === "integer")
    return typeof value === "number" || (typeof value === "string" && isBigIntegerText(value))
      ? value
      : undefined;
  if (type !== "object" || !schema.properties) return value;
  const members = isJsonObject(value) ? declaredOnly(schema, value) : {};
  return Object.keys(members).length > 0 ? members : undefined;
}

function choicesOf(schema: JsonObject): JsonValue[] | undefined {
  return Array.isArray(schema.enum) ? schema.enum : schema.type === "boolean" ? [true, false] : undefined;
}

export function ArgumentField({
  of,
  label,
  schema,
}: {
  of: Cursor<JsonValue | undefined>;
  label: string;
  schema: JsonObject;
}): ReactNode {
  const { value } = of;
  const type = typeOfArgument(schema);
  const field = { label, hint: toText(schema.description) };
  const choices = choicesOf(schema);
  if (choices) {
    const options = [
      { value: "-1", label: "Not set" },
      ...choices.map((choice, index) => ({ value: String(index), label: toText(choice) })),
    ];
    return (
      <Field {...field}>
        <Select
          value={String(choices.findIndex((choice) => choice === value))}
          options={options}
          onValueChange={(index) => of.set(choices[Number(index)])}
        />
      </Field>
    );
  }
  if (type === "string") return <TextField of={of.as(toText(value))} optional {...field} />;
  if (type === "number" || type === "integer") {
    const number = of.as(shownValue(schema, value) as number | string | undefined);
    return <ParsedField of={number} syntax={optional(LONG_NUMBER)} {...field} />;
  }
  if (type === "object" && schema.properties) {
    return (
      <fieldset className="min-w-0">
        <legend className="mb-1.5 text-xs font-medium">{label}</legend>
        <div className="ml-1 flex flex-col gap-3 border-l pl-2.5">
          <ArgumentsForm schema={schema} of={of.as(asObject(value))} />
        </div>
      </fieldset>
    );
  }
  return <ValueField of={of.as(value === undefined ? (type === "array" ? [] : "") : value)} {...field} />;
}
