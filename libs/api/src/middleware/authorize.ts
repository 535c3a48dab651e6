import { checkCallToken, limitPage } from "@patchbay/calls";
import type { Principal } from "@patchbay/catalog";
import { getMember } from "@patchbay/json";
import { authenticate, callTokenOf, recallPrincipal } from "../authenticate.ts";
import type { RequestContext } from "../context.ts";
import { claimsIdempotencyKey, type RouteMeta } from "../route-meta.ts";
import type { Handler } from "./handler.ts";

export interface Authorized extends RequestContext, Principal {
  /** The credential is a call's token. */
  isPage?: boolean;
  /** See `confirmsKey`. */
  unconfirmedKeyId?: string;
}

/** Lets through a key or a session that has the route's role, and a call's token where the route takes one. */
export function authorize(route: RouteMeta, next: Handler<Authorized>): Handler<RequestContext> {
  return async (context, invocation) => {
    const token = callTokenOf(context);
    if (token !== undefined) {
      const wantedCall = route.takesCallToken ? getMember(invocation.input, "id") : undefined;
      const { workspaceId, id } = checkCallToken(context.services.catalog.vault, token, wantedCall);
      limitPage(id, "requests");
      return next({ workspaceId, role: "viewer", credentialId: id, isPage: true, ...context }, invocation);
    }

    const mayRecall =
      route.confirmsKey && !(claimsIdempotencyKey(route) && context.idempotencyKey !== undefined);
    const recalled = mayRecall && recallPrincipal(context, route.role);
    if (!recalled) return next({ ...(await authenticate(context, route.role)), ...context }, invocation);
    try {
      return await next({ unconfirmedKeyId: recalled.credentialId, ...recalled, ...context }, invocation);
    } catch (error) {
      // A revoked key must learn nothing, not even that a call does not exist.
      await authenticate(context, route.role);
      throw error;
    }
  };
}
