import type { AnyTRPCProcedure, AnyTRPCRouter } from "@trpc/server";
import { z } from "zod";
import { declaredSchemaOf } from "../bound-input.ts";
import type { RouteMeta } from "../route-meta.ts";

export interface Route extends RouteMeta {
  /** Its tRPC path, such as `tools.create`. */
  name: string;
  procedure: AnyTRPCProcedure;
  input: z.ZodObject;
  output: z.ZodType;
  /** Otherwise the fields that are not in the path are in the query string. */
  hasBody: boolean;
}

/** Throws at the start for a procedure that could not be served as REST. */
export function listRoutes(router: AnyTRPCRouter): Route[] {
  return Object.entries<AnyTRPCProcedure>(router._def.procedures).map(([name, procedure]) => {
    const { meta, inputs, output } = procedure._def as {
      meta?: RouteMeta;
      inputs: unknown[];
      output?: unknown;
    };
    const declared = declaredSchemaOf(inputs[0]);
    const input = declared instanceof z.ZodPrefault ? declared.unwrap() : declared;
    if (!meta || inputs.length !== 1 || !(input instanceof z.ZodObject) || !(output instanceof z.ZodType)) {
      throw new Error(
        `The procedure ${name} needs a route, one zod object as its input, and an output schema.`,
      );
    }
    const missing = meta.pathParameters.find((parameter) => !(parameter in input.shape));
    if (missing) throw new Error(`The input of ${name} lacks its path parameter '${missing}'.`);
    return {
      ...meta,
      name,
      procedure,
      input,
      output,
      hasBody: meta.method === "POST" || meta.method === "PATCH",
    };
  });
}
