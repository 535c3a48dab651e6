import type { Principal } from "@patchbay/catalog";
import { getMember, type JsonObject, type JsonValue } from "@patchbay/json";
import { createId, persistently, recordAudit } from "@patchbay/persistence";
import type { Services } from "./context.ts";
import type { RouteMeta } from "./route-meta.ts";

/** Only these are copied, so that no value, key or URL can end up in the log. */
const TARGET_FIELDS = [
  "id",
  "name",
  "version",
  "role",
  "allowed_hosts",
  "tool_id",
  "agent_id",
  "number",
  "trace_days",
  "transcript_days",
];

/** All that only an admin may change, and all that changes which version is live. */
function isAudited({ method, role, path }: RouteMeta): boolean {
  return (
    method !== "GET" &&
    (role === "admin" ||
      /\/(publish|rollback|pins|numbers)$/.test(path) ||
      /^DELETE \/v1\/(tools|agents)\/\{id\}$/.test(`${method} ${path}`))
  );
}

/** Records a request that succeeded, before it is answered. */
export async function audit(
  services: Services,
  principal: Principal,
  request: { meta: RouteMeta; action: string; input: () => Promise<unknown>; answer: unknown },
): Promise<void> {
  if (!isAudited(request.meta)) return;
  const sources = [await request.input(), request.answer] as JsonValue[];
  const target: JsonObject = {};
  for (const field of TARGET_FIELDS) {
    const value = sources.map((source) => getMember(source, field)).find((found) => found !== undefined);
    if (value !== undefined) target[field] = value;
  }
  // A session's credential is its user's id, and then its workspace's.
  const [actorId = null] = principal.credentialId.split(" ");
  const entry = {
    id: createId("audit"),
    workspaceId: principal.workspaceId,
    action: request.action,
    target,
    actorId,
  };
  await persistently(() => recordAudit(services.calls.database, entry));
}
