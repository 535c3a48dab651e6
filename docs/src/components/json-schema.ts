export interface JsonSchema {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  description?: string;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

export function referencedName({ $ref }: JsonSchema): string | undefined {
  return $ref?.slice($ref.lastIndexOf("/") + 1);
}

/** Follows references, arrays and nullable wrappers to the object that has the fields. */
export function objectOf(schema: JsonSchema, named: Record<string, JsonSchema>): JsonSchema {
  const inner = named[referencedName(schema) ?? ""] ?? schema.items ?? schema.anyOf?.[0];
  return inner ? objectOf(inner, named) : schema;
}

export function describeType(schema: JsonSchema): string {
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  const choices =
    values?.map((value) => JSON.stringify(value)) ?? (schema.anyOf ?? schema.oneOf)?.map(describeType);
  if (choices) return [...new Set(choices)].join(" | ");
  if (schema.items) return `${describeType(schema.items)}[]`;
  return referencedName(schema) ?? [schema.type ?? "any"].flat().join(" | ");
}
