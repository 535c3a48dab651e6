import { agentDefinitionSchema, toolDefinitionSchema } from "@patchbay/definitions";
import { isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";
import { stringify } from "yaml";
import { z } from "zod";
import type { Definition } from "../definition.ts";
import { toFileShape } from "./file-shape.ts";

/** The text of a definition's file, with no field that has its default value. */
export function printDefinition({ kind, body }: Definition, format: "json" | "yaml"): string {
  const schema = kind === "tool" ? toolDefinitionSchema : agentDefinitionSchema;
  const value = withoutDefaults(schema, JSON.parse(JSON.stringify(body))) as JsonObject;
  // These say which kind it is.
  if (kind === "tool") value.operations ??= [];
  else value.config ??= {};
  toFileShape(kind, value);
  return format === "json" ? `${JSON.stringify(value, null, 2)}\n` : stringify(value, { lineWidth: 0 });
}

function withoutDefaults(schema: z.ZodType, value: JsonValue): JsonValue {
  if (typeof value !== "object" || value === null) return value;
  if (schema instanceof z.ZodArray && Array.isArray(value))
    return value.map((item) => withoutDefaults(schema.element as z.ZodType, item));
  if (schema instanceof z.ZodUnion) {
    const option = schema.options.find((candidate) => z.safeParse(candidate, value).success);
    return option ? withoutDefaults(option as z.ZodType, value) : value;
  }
  if (schema instanceof z.ZodObject && isJsonObject(value)) {
    const members = Object.entries(value).flatMap(([key, member]) => {
      const field = schema.shape[key] as z.ZodType;
      const isDefault = JSON.stringify(field.safeParse(undefined).data) === JSON.stringify(member);
      return isDefault ? [] : [[key, withoutDefaults(field, member)]];
    });
    return Object.fromEntries(members);
  }
  return "unwrap" in schema ? withoutDefaults((schema as z.ZodOptional<z.ZodType>).unwrap(), value) : value;
}
