import { isJsonObject, toText, type JsonValue } from "@patchbay/json";

export const VALUE_TYPES = {
  text: "Text",
  number: "Number",
  boolean: "Boolean",
  object: "Fields",
  list: "List",
  null: "None",
};
export type ValueType = keyof typeof VALUE_TYPES;

export function typeOfValue(value: JsonValue): ValueType {
  if (value === null) return "null";
  if (Array.isArray(value)) return "list";
  if (isJsonObject(value)) return "object";
  return typeof value === "string" ? "text" : typeof value === "number" ? "number" : "boolean";
}

/** Keeps what it can of a value whose type is changed. */
export function convertValue(value: JsonValue, type: ValueType): JsonValue {
  const converted: Record<ValueType, JsonValue> = {
    text: typeof value === "object" ? "" : toText(value),
    number: Number.isFinite(Number(value)) ? Number(value) : 0,
    boolean: value === "true",
    object: { "": "" },
    list: [value ?? ""],
    null: null,
  };
  return converted[type];
}
