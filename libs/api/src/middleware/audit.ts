import type { Commit } from "@patchbay/catalog";
import type { RouteMeta } from "../route-meta.ts";
import type { Repeatable } from "./act-once.ts";
import type { Handler } from "./handler.ts";

export interface Audited extends Repeatable {
  /** See `audited`. */
  commit: Commit;
}

/**
 * Gives the route a `commit` that writes the audit entry in the change's transaction. The service begins that
 * transaction, once it has compiled, replayed or asked a carrier, so that no connection is held meanwhile.
 */
export function audit(route: RouteMeta, next: Handler<Audited>): Handler<Repeatable> {
  if (!route.audited) return next as Handler<Repeatable>;
  return (context, invocation) => {
    const { workspaceId, credentialId } = context;
    const entry = { workspaceId, credentialId, action: invocation.name };
    return next(
      { ...context, commit: context.services.catalog.audit.recording(entry, invocation.input) },
      invocation,
    );
  };
}
