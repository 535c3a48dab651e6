import { isJsonObject, toText, tryParseJson, type JsonValue } from "@patchbay/json";
import { readNumber } from "./syntaxes.ts";

export const VALUE_TYPES = {
  text: "Text",
  number: "Number",
  boolean: "Boolean",
  object: "Fields",
  list: "List",
  null: "None",
};
export type ValueType = keyof typeof VALUE_TYPES;

const BLANKS: Record<ValueType, JsonValue> = {
  text: "",
  number: 0,
  boolean: false,
  object: { "": "" },
  list: [""],
  null: null,
};

export function typeOfValue(value: JsonValue): ValueType {
  if (value === null) return "null";
  if (Array.isArray(value)) return "list";
  if (isJsonObject(value)) return "object";
  return typeof value === "string" ? "text" : typeof value === "number" ? "number" : "boolean";
}

/** A token alone, which gives its value with that value's type. */
export function isLoneToken(value: JsonValue): value is string {
  return typeof value === "string" && /^\{\{[^{}]+\}\}$/.test(value);
}

/** The value as another type, or nothing if that type cannot hold it. */
export function convertValue(value: JsonValue, type: ValueType): JsonValue | undefined {
  if (type === "null" || isBlank(value)) return BLANKS[type];
  if (type === "text") return toText(value);
  const read = typeof value === "string" ? (readNumber(value) ?? tryParseJson(value) ?? value) : value;
  if (typeOfValue(read) === type) return read;
  if (type === "list") return [value];
  if (type === "object") return { "": value };
  if (typeof value === "object" && value !== null) {
    // Only what the two lines above wrap is unwrapped: any other member would lose its name or its siblings.
    const [only, ...others] = Array.isArray(value) ? value : [value[""], ...Object.keys(value).slice(1)];
    return only === undefined || others.length > 0 ? undefined : convertValue(only, type);
  }
  if (type === "number") return typeof value === "boolean" ? Number(value) : undefined;
  return value === 0 || value === 1 ? value === 1 : undefined;
}

function isBlank(value: JsonValue): boolean {
  if (typeof value !== "object" || value === null) return value === null || value === "";
  return Object.entries(value).every(
    ([key, member]) => member === "" && (key === "" || Array.isArray(value)),
  );
}
