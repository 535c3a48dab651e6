import { invalid } from "@patchbay/catalog";
import { parseBounded, toFindings } from "@patchbay/definitions";
import { z } from "zod";

/** Platforms leave out a text that they do not have, or send null. */
export const text = z.string().nullish();

export function readBody<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const { data, error } = parseBounded(schema, body);
  if (error) throw invalid("The request is not in the platform's format.", toFindings(error));
  return data;
}
