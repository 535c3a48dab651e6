import {
  getMember,
  isBigIntegerText,
  isJsonObject,
  setMember,
  type JsonObject,
  type JsonValue,
} from "@patchbay/json";
import { listIn, type Subschemas } from "./subschemas.ts";

/** Whether `readAsMeant` could change anything. */
export function needsReading(value: JsonValue): boolean {
  if (typeof value === "string") return isBigIntegerText(value);
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.some(needsReading);
  return Object.values(value).some((member) => member === null || needsReading(member));
}

/**
 * The value as its sender meant it under the schema, which leaves `value` itself as it is. A model in strict mode
 * sends null for each argument that it leaves out; and a big integer arrives as a string, also where a number is wanted.
 */
export function readAsMeant(value: JsonValue, schemas: JsonValue[], subschemas: Subschemas): JsonValue {
  if (!needsReading(value)) return value;
  const parts = schemas.flatMap((schema) => subschemas.conjunctsOf(schema));
  let meant = value;
  if (typeof value === "string") meant = parts.some(wantsNumber) ? Number(value) : value;
  else if (Array.isArray(value))
    meant = value.map((item, index) => readAsMeant(item, itemSchemas(parts, index), subschemas));
  else if (isJsonObject(value)) meant = readMembers(value, parts, subschemas);

  for (const part of parts) {
    for (const keyword of ["anyOf", "oneOf"]) meant = readChoice(meant, listIn(part, keyword), subschemas);
    const conditional = Object.entries(part.dependentSchemas ?? {}).flatMap(([key, schema]) =>
      getMember(meant, key) === undefined ? [] : [schema as JsonValue],
    );
    if (part.if !== undefined)
      conditional.push((subschemas.accepts(part.if, meant) ? part.then : part.else) ?? true);
    if (conditional.length > 0) meant = readAsMeant(meant, conditional, subschemas);
  }
  return meant;
}

/** Gives `meant` back the digits that `readAsMeant` rounded. */
export function restoreBigIntegers(meant: JsonValue, given: JsonValue | undefined): JsonValue {
  if (typeof meant === "number" && typeof given === "string") return given;
  if (typeof meant !== "object" || meant === null || meant === given) return meant;
  for (const [key, member] of Object.entries(meant))
    setMember(meant as JsonObject, key, restoreBigIntegers(member, getMember(given, key)));
  return meant;
}

function readMembers(object: JsonObject, parts: JsonObject[], subschemas: Subschemas): JsonObject {
  const meant: JsonObject = {};
  for (const [key, member] of Object.entries(object)) {
    const schemas = memberSchemas(parts, key, subschemas);
    const isLeftOut =
      member === null &&
      schemas.some((schema) => !subschemas.allowsNull(schema)) &&
      !parts.some((part) => listIn(part, "required").includes(key));
    if (!isLeftOut) setMember(meant, key, readAsMeant(member, schemas, subschemas));
  }
  return meant;
}

/** Reads the value under the first choice that it fits as it is, or else the first that it can be meant for. */
function readChoice(value: JsonValue, choices: JsonValue[], subschemas: Subschemas): JsonValue {
  if (choices.length === 0) return value;
  const given = isJsonObject(value) ? withoutNullsOfOtherChoices(value, choices, subschemas) : value;
  const fitting = choices.find((choice) => subschemas.accepts(choice, given));
  if (fitting !== undefined)
    return typeof given === "string" ? given : readAsMeant(given, [fitting], subschemas);
  for (const choice of choices) {
    const meant = readAsMeant(given, [choice], subschemas);
    if (subschemas.accepts(choice, meant)) return meant;
  }
  return given;
}

/** A model may send the arguments of every choice, with null for those that it did not take. */
function withoutNullsOfOtherChoices(
  object: JsonObject,
  choices: JsonValue[],
  subschemas: Subschemas,
): JsonObject {
  const parts = choices.flatMap((choice) => subschemas.conjunctsOf(choice));
  const isLeftOut = (key: string): boolean => {
    const declarations = parts.flatMap((part) => subschemas.declarationsOf(part, key));
    return declarations.length > 0 && !declarations.some((schema) => subschemas.allowsNull(schema));
  };
  return Object.fromEntries(
    Object.entries(object).filter(([key, member]) => member !== null || !isLeftOut(key)),
  );
}

/** A member that the schema forbids is no optional argument, so `false` is not among these. */
function memberSchemas(parts: JsonObject[], key: string, subschemas: Subschemas): JsonValue[] {
  const schemas = parts.flatMap((part) => {
    const declarations = subschemas.declarationsOf(part, key);
    return declarations.length > 0 ? declarations : [part.additionalProperties ?? false];
  });
  const known = schemas.filter((schema) => schema !== false);
  return known.length > 0 ? known : parts.flatMap((part) => part.unevaluatedProperties || []);
}

function itemSchemas(parts: JsonObject[], index: number): JsonValue[] {
  return parts.flatMap(
    (part) => listIn(part, "prefixItems")[index] ?? part.items ?? part.unevaluatedItems ?? [],
  );
}

function wantsNumber({ type }: JsonObject): boolean {
  const types = [type].flat();
  return !types.includes("string") && (types.includes("integer") || types.includes("number"));
}
