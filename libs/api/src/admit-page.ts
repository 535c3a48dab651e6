import { checkCallToken, limitPage } from "@patchbay/calls";
import type { Principal } from "@patchbay/catalog";
import { getMember, type JsonValue } from "@patchbay/json";
import type { RequestContext } from "./context.ts";
import type { RouteMeta } from "./route-meta.ts";

/** Lets a call token through only on a route that asks for it, and only for its own call. */
export function admitPage(
  { services }: RequestContext,
  token: string,
  { meta, input }: { meta: RouteMeta; input: unknown },
): Principal {
  const wantedCall = meta.takesCallToken ? getMember((input ?? {}) as JsonValue, "id") : undefined;
  const { workspaceId, id } = checkCallToken(services.catalog.vault, token, wantedCall);
  limitPage(id, "requests");
  return { workspaceId, role: "viewer", credentialId: id };
}
