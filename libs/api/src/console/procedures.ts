import type { Role } from "@patchbay/definitions";
import type { z } from "zod";
import { toApiError } from "../api-error.ts";
import { authenticate } from "../authenticate.ts";
import { parseInput } from "../parse-input.ts";
import { unguarded } from "../trpc.ts";
import { toVisit } from "./to-visit.ts";

/** A procedure builder whose `input` goes through `parseInput`. */
function boundInput<Builder extends { input(parser: never): unknown }>(builder: Builder): Builder {
  const input = (schema: z.ZodType): unknown => {
    const parseWithBound = (raw: unknown): unknown => parseInput(schema, raw);
    return builder.input(parseWithBound as never);
  };
  return { ...builder, input };
}

/** For anyone who is using the console, signed in or not. */
export const visitor = boundInput(
  unguarded.use(async ({ ctx, next }) => {
    try {
      const result = await next({ ctx: { visit: toVisit(ctx), accounts: ctx.services.accounts } });
      if (!result.ok) throw result.error;
      return result;
    } catch (error) {
      throw toApiError(error);
    }
  }),
);

/** For a person who has this role in the workspace. An API key will not do. */
// oxlint-disable-next-line typescript/explicit-module-boundary-types -- procedures infer their context from it
export function member(least: Role) {
  return boundInput(
    visitor.use(async ({ ctx, next }) =>
      next({ ctx: { principal: await authenticate({ ...ctx, authorization: undefined }, least) } }),
    ),
  );
}
