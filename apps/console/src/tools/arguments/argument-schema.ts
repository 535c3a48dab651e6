import { isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";
import { renameMember } from "../../forms/cursor.ts";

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

/** The old type's constraints go, since no value of the new type could meet them. */
export function changeType({ description }: JsonObject, type: ArgumentType): JsonObject {
  return {
    type,
    ...(description !== undefined && { description }),
    ...(type === "array" && { items: { type: "string" } }),
  };
}

function requiredOf({ required }: JsonObject): JsonValue[] {
  return Array.isArray(required) ? required : [];
}

function withRequired({ required: _old, ...schema }: JsonObject, required: JsonValue[]): JsonObject {
  return required.length > 0 ? { ...schema, required } : schema;
}
