import type { AnyTRPCMiddlewareFunction } from "@trpc/server";
import type { RequestContext } from "../context.ts";
import type { Route } from "./list-routes.ts";

type Result = ReturnType<AnyTRPCMiddlewareFunction>;
/** What a middleware can change for the next. */
type Passed = Pick<Parameters<AnyTRPCMiddlewareFunction>[0], "ctx" | "input" | "getRawInput">;

/**
 * Takes a request through a procedure's middlewares: the guard, the input's schema, the output's, and the resolver.
 * tRPC's own caller copies its options key by key at each of them, which was 7% of the server's time for a run.
 * Unlike that one, this lets a failure through as it was thrown.
 */
export async function callProcedure(
  { name, procedure }: Route,
  context: RequestContext,
  rawInput: object,
): Promise<unknown> {
  const { meta, type } = procedure._def;
  const { middlewares } = procedure._def as unknown as { middlewares: AnyTRPCMiddlewareFunction[] };

  function enter(index: number, { ctx, input, getRawInput }: Passed): Result {
    const next = (given: Partial<Passed> = {}): Result =>
      enter(index + 1, {
        ctx: given.ctx ? Object.assign({}, ctx, given.ctx) : ctx,
        input: "input" in given ? given.input : input,
        getRawInput: given.getRawInput ?? getRawInput,
      });
    const middleware = middlewares[index] as AnyTRPCMiddlewareFunction;
    return middleware({
      ctx,
      input,
      next,
      meta,
      type,
      path: name,
      getRawInput,
      signal: undefined,
      batchIndex: 0,
    });
  }

  const result = await enter(0, {
    ctx: context,
    input: undefined,
    getRawInput: () => Promise.resolve(rawInput),
  });
  if (!result.ok) throw result.error;
  return result.data;
}
