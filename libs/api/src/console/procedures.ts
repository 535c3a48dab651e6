import type { Role } from "@patchbay/definitions";
import { toApiError } from "../api-error.ts";
import { authenticate } from "../authenticate.ts";
import { boundInput } from "../bound-input.ts";
import { unguarded } from "../trpc.ts";
import { toVisit } from "./to-visit.ts";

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
