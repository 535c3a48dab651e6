import { getMember, isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";

/** The argument names that a schema declares, through local references and combinators too. */
export function declaredArguments(schema: JsonObject): Set<string> {
  const names = new Set<string>();
  const parts = new Set<JsonValue | undefined>([schema]);
  for (const part of parts) {
    if (!isJsonObject(part)) continue;
    if (isJsonObject(part.properties)) for (const name of Object.keys(part.properties)) names.add(name);
    for (const nested of [part.allOf, part.anyOf, part.oneOf, part.then, part.else].flat()) parts.add(nested);
    if (typeof part.$ref === "string" && part.$ref.startsWith("#/")) {
      parts.add(part.$ref.slice(2).split("/").reduce<JsonValue | undefined>(getMember, schema));
    }
  }
  return names;
}
