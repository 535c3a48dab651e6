import { parseBounded } from "@patchbay/definitions";
import type { z } from "zod";

/** A procedure builder whose `input` is checked by `parseBounded`, whichever door calls the procedure. */
export function boundInput<Builder extends { input(schema: never): unknown }>(builder: Builder): Builder {
  return { ...builder, input: (schema: z.ZodType) => builder.input(withBoundedParse(schema) as never) };
}

/** tRPC calls `parse`. The OpenAPI document and the SDK are made from the rest, which stays as it is. */
function withBoundedParse(schema: z.ZodType): z.ZodType {
  const parseWithBound = (input: unknown): unknown => {
    const result = parseBounded(schema, input);
    if (!result.success) throw result.error;
    return result.data;
  };
  return Object.defineProperty(schema.clone(), "parse", { value: parseWithBound });
}
