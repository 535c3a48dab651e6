import { parseBounded } from "@patchbay/definitions";
import type { z } from "zod";

const declaredSchemas = new WeakMap<object, z.ZodType>();

/** A procedure builder whose `input` is checked by `parseBounded`, whichever transport calls the procedure. */
export function boundInput<Builder extends { input(schema: never): unknown }>(builder: Builder): Builder {
  return { ...builder, input: (schema: z.ZodType) => builder.input(withBoundedParse(schema) as never) };
}

/** The schema that a procedure was given. The SDK names its types after these, which a copy cannot be told as. */
export function declaredSchemaOf(parser: unknown): z.ZodType | undefined {
  return declaredSchemas.get(parser as object);
}

/** tRPC calls `parse`. The OpenAPI document is made from the rest, which stays as it is. */
function withBoundedParse(schema: z.ZodType): z.ZodType {
  const parseWithBound = (input: unknown): unknown => {
    const result = parseBounded(schema, input);
    if (!result.success) throw result.error;
    return result.data;
  };
  const parser = Object.defineProperty(schema.clone(), "parse", { value: parseWithBound });
  declaredSchemas.set(parser, schema);
  return parser;
}
