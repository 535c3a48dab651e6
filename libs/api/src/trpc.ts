import { initTRPC } from "@trpc/server";
import { toApiError } from "./api-error.ts";
import type { RequestContext } from "./context.ts";
import type { RouteMeta } from "./route-meta.ts";

const t = initTRPC
  .context<RequestContext>()
  .meta<RouteMeta>()
  .create({
    isDev: false,
    errorFormatter({ shape, error }) {
      const { message, issues } = toApiError(error).body;
      return { ...shape, message, data: { ...shape.data, issues } };
    },
  });

export const router = t.router;
export const mergeRouters = t.mergeRouters;
/** Checks no credential. All but the console's sign-in starts from `route`. */
export const unguarded = t.procedure;
