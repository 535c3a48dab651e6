import type { Commit } from "@patchbay/catalog";
import type { RouteMeta } from "../route-meta.ts";
import type { Repeatable } from "./act-once.ts";
import type { Handler } from "./handler.ts";

export interface Audited extends Repeatable {
  /** Only on an audited route, whose service must make its change through this. */
  commit: Commit;
}

/** All that only an admin may change, and all that changes which version is live. */
function isAudited({ method, role, path }: RouteMeta): boolean {
  return (
    method !== "GET" &&
    (role === "admin" ||
      /\/(publish|rollback|pins|numbers)$/.test(path) ||
      /^DELETE \/v1\/(tools|agents)\/\{id\}$/.test(`${method} ${path}`))
  );
}

/**
 * Gives the route a `commit` that writes the audit entry in the change's transaction. The service begins that
 * transaction, once it has compiled, replayed or asked a carrier, so that no connection is held meanwhile.
 */
export function audit(route: RouteMeta, next: Handler<Audited>): Handler<Repeatable> {
  if (!isAudited(route)) return next as Handler<Repeatable>;
  return (context, invocation) => {
    const { workspaceId, credentialId } = context;
    // A session's credential is its user's id, and then its workspace's.
    const [actorId = null] = credentialId.split(" ");
    const entry = { workspaceId, actorId, action: invocation.name };
    return next(
      { ...context, commit: context.services.catalog.audit.recording(entry, invocation.input) },
      invocation,
    );
  };
}
