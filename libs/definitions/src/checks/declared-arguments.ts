import { getMember, isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";

const ALWAYS_APPLY = ["allOf"];
const MAY_APPLY = [...ALWAYS_APPLY, "anyOf", "oneOf", "then", "else"];

/** The argument names that a schema declares, through local references and combinators too. */
export function declaredArguments(schema: JsonObject): Set<string> {
  const parts = partsOf([schema], schema, MAY_APPLY);
  return new Set(
    parts.flatMap(({ properties }) => (isJsonObject(properties) ? Object.keys(properties) : [])),
  );
}

/** Whether the model may leave out the argument at `path`, or one that holds it. Allowing null for it says the same. */
export function isOptionalArgument(schema: JsonObject, path: string[]): boolean {
  let schemas: (JsonValue | undefined)[] = [schema];
  return path.some((name, depth) => {
    const isRequired = partsOf(schemas, schema, ALWAYS_APPLY).some(({ required }) =>
      [required].flat().includes(name),
    );
    schemas = partsOf(schemas, schema, MAY_APPLY).flatMap(
      ({ properties }) => getMember(properties, name) ?? [],
    );
    // Nothing is said of an index, or of a member that is not declared.
    if (depth > 0 && schemas.length === 0) return false;
    return (
      !isRequired || partsOf(schemas, schema, MAY_APPLY).some(({ type }) => [type].flat().includes("null"))
    );
  });
}

/** These schemas, and those that they lead to by local references and by `keywords`. */
function partsOf(schemas: (JsonValue | undefined)[], root: JsonObject, keywords: string[]): JsonObject[] {
  const parts = new Set(schemas);
  for (const part of parts) {
    if (!isJsonObject(part)) continue;
    for (const nested of keywords.flatMap((keyword) => part[keyword])) parts.add(nested);
    if (typeof part.$ref === "string" && part.$ref.startsWith("#/")) {
      parts.add(part.$ref.slice(2).split("/").reduce<JsonValue | undefined>(getMember, root));
    }
  }
  return [...parts].filter(isJsonObject);
}
