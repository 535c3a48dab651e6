import { CALL_TOKEN_PREFIX } from "@patchbay/calls";
import type { Principal } from "@patchbay/catalog";
import { PatchbayError, roleAllows, type Role } from "@patchbay/definitions";
import { toVisit } from "./console/to-visit.ts";
import type { RequestContext } from "./context.ts";

function bearerOf({ authorization = "" }: RequestContext): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization)?.[1];
}

export function callTokenOf(context: RequestContext): string | undefined {
  const bearer = bearerOf(context);
  return bearer?.startsWith(CALL_TOKEN_PREFIX) ? bearer : undefined;
}

/** The one place where a key or a session becomes a principal. Throws a 401 or a 403. */
export async function authenticate(context: RequestContext, least: Role): Promise<Principal> {
  const principal = await identify(context);
  if (!roleAllows(principal.role, least)) {
    throw new PatchbayError("FORBIDDEN", `This needs the role '${least}', and yours is '${principal.role}'.`);
  }
  return principal;
}

async function identify(context: RequestContext): Promise<Principal> {
  const key = bearerOf(context);
  if (key === undefined && context.browser?.request.headers["patchbay-workspace"] !== undefined) {
    const visit = toVisit(context);
    return context.services.accounts.sessions.authenticate(visit, visit.workspaceId);
  }
  if (key === undefined) {
    throw new PatchbayError("UNAUTHORIZED", "Send an API key in the header 'Authorization: Bearer <key>'.");
  }
  const principal = await context.services.accounts.keys.authenticate(key);
  if (!principal) throw new PatchbayError("UNAUTHORIZED", "This API key does not exist, or was revoked.");
  return principal;
}

/** A principal that was allowed before, found with no query. Its key may have been revoked since. */
export function recallPrincipal(context: RequestContext, least: Role): Principal | undefined {
  const key = bearerOf(context);
  const principal = key === undefined ? undefined : context.services.accounts.keys.recall(key);
  return principal && roleAllows(principal.role, least) ? principal : undefined;
}
