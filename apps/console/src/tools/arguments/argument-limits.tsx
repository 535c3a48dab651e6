import { toText, type JsonObject, type JsonValue } from "@patchbay/json";
import type { ReactNode } from "react";
import type { Cursor } from "../../forms/cursor.ts";
import { NumberField, ParsedField, TextField } from "../../forms/fields.tsx";
import { Row } from "../../forms/layout.tsx";
import { listOf, LONG_NUMBER, optional, WORD } from "../../forms/syntaxes.ts";
import { ArgumentField } from "./arguments-form.tsx";

interface KeywordTypes {
  string: string;
  number: number;
}

/** A keyword of a schema, which reads as missing if the JSON view gave it another type. */
export function keyword<Type extends keyof KeywordTypes>(
  schema: Cursor<JsonObject>,
  name: string,
  type: Type,
): Cursor<KeywordTypes[Type] | undefined> {
  const of = schema.at(name);
  return of.as(typeof of.value === type ? (of.value as KeywordTypes[Type]) : undefined);
}

export function ArgumentLimits({ of }: { of: Cursor<JsonObject> }): ReactNode {
  const { type, enum: choices } = of.value;
  const isNumeric = type === "number" || type === "integer";
  const choice = { ...(isNumeric ? LONG_NUMBER : WORD), print: toText };

  return (
    <Row>
      {(type === "string" || isNumeric) && (
        <ParsedField
          mono
          of={of.at("enum").as(Array.isArray(choices) ? choices : undefined)}
          syntax={optional(listOf<JsonValue>(choice))}
          label="Choices, separated by commas"
        />
      )}
      {type === "string" && (
        <TextField of={keyword(of, "pattern", "string")} optional label="Pattern" placeholder="^\d{5}$" />
      )}
      {isNumeric && <NumberField of={keyword(of, "minimum", "number")} optional label="Minimum" />}
      {isNumeric && <NumberField of={keyword(of, "maximum", "number")} optional label="Maximum" />}
      <ArgumentField of={of.at("default")} label="Default" schema={{ ...of.value, description: "" }} />
    </Row>
  );
}
