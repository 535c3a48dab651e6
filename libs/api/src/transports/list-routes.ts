import type { AnyTRPCProcedure, AnyTRPCRouter } from "@trpc/server";
import { z } from "zod";
import type { RouteMeta } from "../route-meta.ts";
import { declarations, type Declaration } from "../route.ts";

export interface Route extends RouteMeta, Pick<Declaration, "type" | "output" | "handle"> {
  /** Its tRPC path, such as `tools.create`. */
  name: string;
  input: z.ZodObject;
  /** The input with its default, if it has one. */
  declaredInput: z.ZodType;
  /** Otherwise the fields that are not in the path are in the query string. */
  hasBody: boolean;
}

/** Throws at the start for a procedure that could not be served as REST. */
export function listRoutes(router: AnyTRPCRouter): Route[] {
  return Object.entries<AnyTRPCProcedure>(router._def.procedures).map(([name, procedure]) => {
    const declaration = declarations.get(procedure);
    if (!declaration) throw new Error(`The procedure ${name} must be made by route().`);
    const { meta, input: declaredInput, ...rest } = declaration;
    const input = declaredInput instanceof z.ZodPrefault ? declaredInput.unwrap() : declaredInput;
    if (!(input instanceof z.ZodObject)) throw new Error(`The input of ${name} must be one zod object.`);
    const missing = meta.pathParameters.find((parameter) => !(parameter in input.shape));
    if (missing) throw new Error(`The input of ${name} lacks its path parameter '${missing}'.`);
    const hasBody = meta.method === "POST" || meta.method === "PATCH";
    return { ...meta, ...rest, name, input, declaredInput, hasBody };
  });
}
