import { getMember, isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";
import type { Ajv2020 } from "ajv/dist/2020.js";

const ROOT = "patchbay:/arguments";
const HOLD_DATA = new Set(["const", "default", "enum", "examples", "example"]);
const HOLD_NAMED_SCHEMAS = new Set([
  "properties",
  "patternProperties",
  "dependentSchemas",
  "$defs",
  "definitions",
]);

export const listIn = (schema: JsonValue | undefined, keyword: string): JsonValue[] => {
  const list = getMember(schema, keyword);
  return Array.isArray(list) ? list : [];
};

/** Answers questions about the parts of one schema. */
export class Subschemas {
  readonly #ajv: Ajv2020;
  readonly #pointers = new Map<JsonValue, string>();
  readonly #targets = new Map<JsonValue, JsonValue>();
  readonly #conjuncts = new Map<JsonValue, JsonObject[]>();
  readonly #validators = new Map<JsonValue, (value: JsonValue) => unknown>();
  readonly #patterns = new Map<string, { test(text: string): boolean }>();

  /** `ajv` must be new, and fill in no defaults. All is compiled here, where no time limit can cut it off. */
  constructor(root: JsonObject, ajv: Ajv2020) {
    this.#ajv = ajv.addSchema(root, ROOT);
    this.#index(root, { pointer: "", base: ROOT });
    for (const schema of this.#pointers.keys()) {
      for (const choice of [
        ...listIn(schema, "anyOf"),
        ...listIn(schema, "oneOf"),
        getMember(schema, "if"),
      ]) {
        const pointer = this.#pointers.get(choice ?? null);
        const validate = pointer !== undefined && this.#find(`${ROOT}#${pointer}`);
        if (validate) this.#validators.set(choice ?? null, validate);
      }
    }
  }

  /** `choice` is an `if`, or one of an `anyOf` or `oneOf`. */
  accepts(choice: JsonValue, value: JsonValue): boolean {
    return (this.#validators.get(choice)?.(value) ?? choice) === true;
  }

  /** The schema, and all that holds with it through `$ref` and `allOf`. */
  conjunctsOf(schema: JsonValue): JsonObject[] {
    let known = this.#conjuncts.get(schema);
    if (!known) {
      const found = new Set([schema]);
      for (const part of found) for (const next of this.#alsoHolding(part)) found.add(next);
      this.#conjuncts.set(schema, (known = [...found].filter(isJsonObject)));
    }
    return known;
  }

  /** What `schema` says of the member `key` by its name or a pattern. */
  declarationsOf(schema: JsonObject, key: string): JsonValue[] {
    const named = getMember(schema.properties, key);
    const found = named === undefined ? [] : [named];
    for (const [pattern, member] of Object.entries(schema.patternProperties ?? {})) {
      if (this.#patterns.get(pattern)?.test(key)) found.push(member as JsonValue);
    }
    return found;
  }

  /** Few keywords say anything of null, and to compile each argument's own validator would cost far more. */
  allowsNull(schema: JsonValue | undefined): boolean {
    if (!isJsonObject(schema)) return schema !== false;
    const allows = (part: JsonValue | undefined): boolean => this.allowsNull(part);
    return (
      (schema.type === undefined || [schema.type].flat().includes("null") || schema.nullable === true) &&
      (schema.const ?? null) === null &&
      (!schema.enum || listIn(schema, "enum").includes(null)) &&
      this.#alsoHolding(schema).every(allows) &&
      (!schema.anyOf || listIn(schema, "anyOf").some(allows)) &&
      (!schema.oneOf || listIn(schema, "oneOf").filter(allows).length === 1) &&
      (schema.not === undefined || !allows(schema.not)) &&
      (schema.if === undefined || allows(allows(schema.if) ? schema.then : schema.else))
    );
  }

  #alsoHolding(schema: JsonValue): JsonValue[] {
    return [this.#targets.get(schema) ?? true, ...listIn(schema, "allOf")];
  }

  #index(schema: JsonValue, { pointer, base }: { pointer: string; base: string }): void {
    if (typeof schema !== "object" || schema === null) return;
    const { uriResolver, code } = this.#ajv.opts;
    const id = getMember(schema, "$id");
    if (typeof id === "string") base = uriResolver.resolve(base, id);
    this.#pointers.set(schema, pointer);
    const reference = getMember(schema, "$ref") ?? getMember(schema, "$dynamicRef");
    if (typeof reference === "string")
      this.#targets.set(
        schema,
        (this.#find(uriResolver.resolve(base, reference))?.schema ?? true) as JsonValue,
      );
    for (const pattern of Object.keys(getMember(schema, "patternProperties") ?? {}))
      this.#patterns.set(pattern, code.regExp(pattern, "u"));

    for (const [keyword, part] of Object.entries(schema)) {
      if (HOLD_DATA.has(keyword)) continue;
      const at = `${pointer}/${toSegment(keyword)}`;
      if (!HOLD_NAMED_SCHEMAS.has(keyword)) this.#index(part, { pointer: at, base });
      else
        for (const [name, named] of Object.entries(part ?? {}))
          this.#index(named as JsonValue, { pointer: `${at}/${toSegment(name)}`, base });
    }
  }

  /** A definition that nothing uses may be broken, in a schema that works. */
  #find(uri: string): ReturnType<Ajv2020["getSchema"]> {
    try {
      return this.#ajv.getSchema(uri);
    } catch {
      return undefined;
    }
  }
}

function toSegment(name: string): string {
  return encodeURIComponent(name.toWellFormed().replaceAll("~", "~0").replaceAll("/", "~1"));
}
