import { isJsonObject, toText, type JsonObject, type JsonValue } from "@patchbay/json";
import { renameMember } from "../../forms/cursor.ts";
import { readNumber } from "../../forms/syntaxes.ts";

export const ARGUMENT_TYPES = {
  string: "Text",
  number: "Number",
  integer: "Integer",
  boolean: "Boolean",
  array: "List",
  object: "Fields",
};
export type ArgumentType = keyof typeof ARGUMENT_TYPES;

export interface Argument {
  name: string;
  schema: JsonObject;
  isRequired: boolean;
}

// Each edit changes only its own keywords, so whatever else was written in the JSON view stays.

export function asObject(value: JsonValue | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function listArguments(schema: JsonObject): Argument[] {
  const required = requiredOf(schema);
  return Object.entries(asObject(schema.properties)).map(([name, own]) => ({
    name,
    schema: asObject(own),
    isRequired: required.includes(name),
  }));
}

/** Nothing for a union or a reference, which the builder leaves alone. */
export function typeOfArgument({ type }: JsonObject): ArgumentType | undefined {
  return typeof type === "string" && Object.hasOwn(ARGUMENT_TYPES, type) ? (type as ArgumentType) : undefined;
}

export function addArgument(schema: JsonObject): JsonObject {
  const properties = asObject(schema.properties);
  return setRequired(
    { type: "object", ...schema, properties: { ...properties, "": properties[""] ?? { type: "string" } } },
    "",
    true,
  );
}

export function renameArgument(schema: JsonObject, from: string, to: string): JsonObject {
  const properties = renameMember(asObject(schema.properties), from, to);
  return withRequired(
    { ...schema, properties },
    requiredOf(schema).map((name) => (name === from ? to : name)),
  );
}

export function removeArgument(schema: JsonObject, name: string): JsonObject {
  const { [name]: _removed, ...properties } = asObject(schema.properties);
  return setRequired({ ...schema, properties }, name, false);
}

export function setRequired(schema: JsonObject, name: string, isRequired: boolean): JsonObject {
  const others = requiredOf(schema).filter((other) => other !== name);
  return withRequired(schema, isRequired ? [...others, name] : others);
}

/** Keeps what the new type can use. A list is of what the argument was, and becomes what its items were. */
export function changeType({ description, ...own }: JsonObject, type: ArgumentType): JsonObject {
  const described: JsonObject = description === undefined ? {} : { description };
  if (type === "array") return { type, ...described, items: own.type ? own : { type: "string" } };
  const old = own.type === "array" ? asObject(own.items) : own;
  if (old.type === type) return { type, ...described, ...old };
  const isNumeric = type === "number" || type === "integer";
  const choices = Array.isArray(old.enum) ? old.enum.map((choice) => convert(choice, type)) : [undefined];
  const kept = {
    enum: choices.includes(undefined) ? undefined : choices,
    default: convert(old.default, type),
    ...(isNumeric && { minimum: old.minimum, maximum: old.maximum }),
  };
  const keywords = Object.entries(kept).filter(([, value]) => value !== undefined);
  return { type, ...described, ...(Object.fromEntries(keywords) as JsonObject) };
}

function convert(value: JsonValue | undefined, type: ArgumentType): JsonValue | undefined {
  if (value === undefined || typeof value === "object") return undefined;
  if (type === "string") return toText(value);
  const number = readNumber(toText(value));
  return type === "number" || (type === "integer" && Number.isInteger(Number(number))) ? number : undefined;
}

function requiredOf({ required }: JsonObject): JsonValue[] {
  return Array.isArray(required) ? required : [];
}

function withRequired({ required: _old, ...schema }: JsonObject, required: JsonValue[]): JsonObject {
  return required.length > 0 ? { ...schema, required } : schema;
}
