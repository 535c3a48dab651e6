import type { Assignment } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import type { LiveCall } from "../live-call.ts";

/** An agent at the version that the call holds of it, even if it has been deleted since, or else at its live one. */
export function resolveInCall(
  { catalog }: CallsContext,
  call: LiveCall,
  id: string,
): Promise<Assignment["agent"]> {
  const { versions } = call.assignment;
  const held = Object.hasOwn(versions, id) ? (versions[id] ?? "draft") : undefined;
  return typeof held === "number"
    ? catalog.agents.snapshot(id, held)
    : catalog.agents.resolve(call.workspaceId, id, held);
}
