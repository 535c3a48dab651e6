import { isJsonObject, setMember, type JsonObject, type JsonValue } from "@patchbay/json";
import { listOf, objectOf, resolve, textOf } from "./document.ts";

// The model reads the whole schema on every turn, and references can multiply without end.
const MAX_NODES = 300;
const MAX_TOP_LEVEL_NODES = 2000;
const MAX_DEPTH = 6;
const MAX_ENUM_VALUES = 500;
export const MAX_DESCRIPTION_LENGTH = 1000;

const TYPES = new Set<JsonValue>(["string", "number", "integer", "boolean", "array", "object", "null"]);
const LIMITS = /^(m(in|ax)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum|multipleOf)$/;
const UNSUPPORTED =
  /^(not|if|dependent\w+|patternProperties|prefixItems|contains|propertyNames|unevaluated\w+)$/;

const isScalar = (value: JsonValue | undefined): boolean =>
  value === null || (value !== undefined && typeof value !== "object");

/** Gives JSON Schema 2020-12 with no references, cut at the greatest depth at which it is still small. */
export function convertSchema(
  document: JsonObject,
  value: JsonValue | undefined,
  notes: Set<string>,
): JsonObject {
  for (let depth = MAX_DEPTH; ; depth--) {
    const converter = new SchemaConverter(document, depth > 1 ? MAX_NODES : MAX_TOP_LEVEL_NODES);
    const schema = converter.convert(value, [], depth);
    if (converter.nodesLeft < 0 && depth > 1) continue;
    for (const note of converter.notes) notes.add(note);
    return schema;
  }
}

class SchemaConverter {
  readonly #document: JsonObject;
  readonly notes = new Set<string>();
  nodesLeft: number;

  constructor(document: JsonObject, maxNodes: number) {
    this.#document = document;
    this.nodesLeft = maxNodes;
  }

  /** `ancestors` are the properties, or else the schemas, that are being converted around this one. */
  convert(value: JsonValue | undefined, ancestors: JsonValue[], depth: number): JsonObject {
    const source = resolve(this.#document, value, this.notes);
    const schema = this.#ownKeywords(source);
    const identity = source.properties ?? source.allOf ?? source;
    const isCircular = ancestors.includes(identity);
    if (--this.nodesLeft < 0 || isCircular || depth === 0 || ancestors.length > MAX_DEPTH * 4) {
      if (source.properties ?? source.items ?? source.allOf ?? source.oneOf ?? source.anyOf) {
        const which = isCircular ? "contains itself" : "is very large or deep";
        this.notes.add(`A schema ${which}, so its inner parts accept any value.`);
      }
      return schema;
    }
    const inner = (part: JsonValue | undefined): JsonObject =>
      this.convert(part, [...ancestors, identity], depth - 1);
    const alongside = (part: JsonValue): JsonObject => this.convert(part, [...ancestors, identity], depth);

    if (isJsonObject(source.properties)) {
      const properties: JsonObject = (schema.properties = {});
      for (const [name, property] of Object.entries(source.properties)) {
        if (resolve(this.#document, property, this.notes).readOnly !== true)
          setMember(properties, name, inner(property));
      }
    }
    const isReadOnly = (name: string): boolean =>
      Object.hasOwn(objectOf(source.properties), name) && !Object.hasOwn(objectOf(schema.properties), name);
    const required = listOf(source.required).filter((name) => typeof name === "string" && !isReadOnly(name));
    if (required.length > 0) schema.required = [...new Set(required)];
    if (isJsonObject(source.items)) schema.items = inner(source.items);
    if (isJsonObject(source.additionalProperties))
      schema.additionalProperties = inner(source.additionalProperties);
    // With their inner parts cut off, several of a `oneOf` could match.
    const choices = [...listOf(source.oneOf), ...listOf(source.anyOf)];
    if (choices.length > 0) schema.anyOf = choices.map(alongside);
    return listOf(source.allOf).map(alongside).reduce(merge, schema);
  }

  #ownKeywords(source: JsonObject): JsonObject {
    const schema: JsonObject = {};
    const types = [source.type ?? []].flat().filter((type) => TYPES.has(type));
    if (types.length > 0 && source.nullable === true) types.push("null");
    if (types.length > 0) schema.type = types.length === 1 ? (types[0] ?? null) : [...new Set(types)];
    const description = textOf(source.description) || textOf(source.title);
    if (description) schema.description = description.slice(0, MAX_DESCRIPTION_LENGTH);
    for (const [key, value] of Object.entries(source)) {
      if (LIMITS.test(key) && typeof value === "number") schema[key] = value;
      else if (key === "const" && isScalar(value)) schema.const = value;
      else if (key === "format" && typeof value === "string") schema.format = value;
      else if (key === "pattern" && isPattern(value)) schema.pattern = value;
      else if (key === "enum" && isEnum(value)) schema.enum = [...new Set(value)];
      else if (key === "pattern" || key === "enum" || UNSUPPORTED.test(key))
        this.notes.add(`A schema's '${key}' was left out.`);
    }
    // OpenAPI 3.0 has a flag where JSON Schema has the number.
    for (const [flag, bound] of [
      ["exclusiveMinimum", "minimum"],
      ["exclusiveMaximum", "maximum"],
    ] as const) {
      if (source[flag] !== true || schema[bound] === undefined) continue;
      schema[flag] = schema[bound];
      delete schema[bound];
    }
    // As a keyword it would be filled in and sent, and a PATCH would reset what nobody asked to change.
    if (isScalar(source.default))
      schema.description = `${textOf(schema.description)} Default: ${JSON.stringify(source.default)}.`.trim();
    return schema;
  }
}

function merge(schema: JsonObject, part: JsonObject): JsonObject {
  const merged = { ...part, ...schema };
  if (schema.properties && part.properties)
    merged.properties = { ...objectOf(schema.properties), ...objectOf(part.properties) };
  if (schema.required && part.required)
    merged.required = [...new Set([...listOf(schema.required), ...listOf(part.required)])];
  return merged;
}

function isEnum(value: JsonValue): value is JsonValue[] {
  return Array.isArray(value) && value.length > 0 && value.length <= MAX_ENUM_VALUES && value.every(isScalar);
}

function isPattern(value: JsonValue): boolean {
  try {
    return typeof value === "string" && Boolean(new RegExp(value, "u"));
  } catch {
    return false;
  }
}
