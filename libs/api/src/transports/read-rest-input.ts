import { PatchbayError } from "@patchbay/definitions";
import { isJsonObject, setMember, type JsonObject } from "@patchbay/json";
import type { FastifyRequest } from "fastify";
import type { Route } from "./list-routes.ts";

const LITERAL = /^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?)$/;

/** A procedure's input, from the body or the query string, and from the path. */
export function readRestInput(route: Route, { body = {}, query, params }: FastifyRequest): JsonObject {
  const input = route.hasBody ? body : {};
  if (!isJsonObject(input)) throw new PatchbayError("BAD_REQUEST", "The request body must be a JSON object.");
  if (!route.hasBody) addTexts(input, query, route);
  addTexts(input, params, route);
  return input;
}

/** A URL has only text. It becomes a number or a boolean where the field's schema does not take it as text. */
function addTexts(input: Record<string, unknown>, texts: unknown, { input: { shape } }: Route): void {
  for (const [name, text] of Object.entries(texts as object)) {
    const isLiteral =
      typeof text === "string" &&
      LITERAL.test(text) &&
      Object.hasOwn(shape, name) &&
      !shape[name].safeParse(text).success;
    setMember(input, name, isLiteral ? JSON.parse(text) : text);
  }
}
