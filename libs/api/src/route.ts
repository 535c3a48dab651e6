import type { JsonValue } from "@patchbay/json";
import type { AnyTRPCProcedure, TRPCMutationProcedure, TRPCQueryProcedure } from "@trpc/server";
import type { z } from "zod";
import { toApiError } from "./api-error.ts";
import type { RequestContext } from "./context.ts";
import { actOnce, type Repeatable } from "./middleware/act-once.ts";
import { audit, type Audited } from "./middleware/audit.ts";
import { authorize } from "./middleware/authorize.ts";
import type { Handler } from "./middleware/handler.ts";
import { limitRate } from "./middleware/limit-rate.ts";
import { parseInput } from "./parse-input.ts";
import { PATH_PARAMETER, type Method, type RouteMeta, type RouteOptions } from "./route-meta.ts";
import { unguarded } from "./trpc.ts";

/** What `route()` was told. */
export interface Declaration {
  meta: RouteMeta;
  type: "query" | "mutation";
  input: z.ZodType;
  output: z.ZodType;
  /** The middlewares, both schemas and the resolver: what every request gets, whichever transport it took. */
  handle: Handler<RequestContext>;
}

type Address = `${Method} /v1/${string}`;
type Resolver<Context, Input, Output> = (
  context: Context,
  input: z.output<Input>,
) => Promise<z.input<Output>> | z.input<Output>;
type Types<Input, Output> = { input: z.input<Input>; output: z.output<Output>; meta: RouteMeta };

interface RouteBuilder<Context> {
  input<Input extends z.ZodType>(
    schema: Input,
  ): {
    output<Output extends z.ZodType>(
      schema: Output,
    ): {
      query(resolve: Resolver<Context, Input, Output>): TRPCQueryProcedure<Types<Input, Output>>;
      mutation(resolve: Resolver<Context, Input, Output>): TRPCMutationProcedure<Types<Input, Output>>;
    };
  };
}

export const declarations = new WeakMap<AnyTRPCProcedure, Declaration>();

/** Starts a procedure that is also served, and documented, at this REST address. Its input is one zod object. */
export function route(address: Address, options: RouteOptions & { audited: true }): RouteBuilder<Audited>;
export function route(address: Address, options: RouteOptions): RouteBuilder<Repeatable>;
export function route(address: Address, options: RouteOptions): RouteBuilder<Audited> {
  const [method, path] = address.split(" ") as [Method, string];
  const pathParameters = Array.from(path.matchAll(PATH_PARAMETER), ([, name]) => name ?? "");
  const description = `Needs the role \`${options.role}\` or above${options.takesCallToken ? ", or the call's token" : ""}.`;
  const openapi = { method, path, summary: options.summary, description, tags: path.split("/").slice(2, 3) };
  const meta = { ...options, openapi, method, path, pathParameters };
  return {
    input: (input) => ({
      output: (output) => ({
        query: (resolve) => declare({ meta, type: "query", input, output }, resolve),
        mutation: (resolve) => declare({ meta, type: "mutation", input, output }, resolve),
      }),
    }),
  };
}

/** The middlewares are plain functions: tRPC copies its options key by key around each of its own, which slows a run. */
function declare<Procedure extends AnyTRPCProcedure, Input extends z.ZodType>(
  declaration: Omit<Declaration, "handle"> & { input: Input },
  resolve: Resolver<Audited, Input, z.ZodType>,
): Procedure {
  const { meta, type, input, output } = declaration;
  const answer: Handler<Audited> = async (ctx, invocation) =>
    output.parse(await resolve(ctx, parseInput(input, invocation.input)));
  const handle = authorize(meta, limitRate(actOnce(meta, audit(meta, answer))));

  const unparsed = unguarded.input((raw) => raw as JsonValue | undefined);
  const procedure = unparsed[type](({ ctx, input: raw, path, batchIndex = 0 }) =>
    handle(ctx, { name: path, input: raw, batchIndex }).catch((error: unknown) =>
      Promise.reject(toApiError(error)),
    ),
  );
  declarations.set(procedure, { ...declaration, handle });
  return procedure as Procedure;
}
