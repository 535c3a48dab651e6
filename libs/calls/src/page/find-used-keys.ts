import { PatchbayError, walkOperations } from "@patchbay/definitions";
import type { Assignment } from "@patchbay/persistence";
import { findTokens } from "@patchbay/templating";
import type { CallsContext } from "../calls-context.ts";
import { resolveInCall } from "../lifecycle/resolve-in-call.ts";
import type { LiveCall } from "../live-call.ts";

/** The userdata keys that a tool or the prompt of any agent that can get this call reads or writes: `all`, if a script takes the whole bag. */
export async function findUsedKeys(context: CallsContext, call: LiveCall): Promise<Set<string> | "all"> {
  const keys = new Set<string>();
  // Holds the first agent and the team to begin with, and grows while it is walked.
  const agentIds = new Set(Object.keys(call.assignment.versions));
  for (const id of agentIds) {
    const agent = await findAgent(context, call, id);
    if (!agent) continue;
    // The greeting is said only to the visitor, but a prompt may trust what it reads.
    for (const { token } of findTokens(agent.config.prompt))
      if (token.root === "userdata") keys.add(token.key);
    const { byId, byName } = await context.toolboxes.of(agent);
    for (const { plan } of new Set([...byId.values(), ...byName.values()])) {
      if (plan.access.readsAllUserdata) return "all";
      for (const key of [...plan.access.userdataReads, ...plan.access.userdataWrites]) keys.add(key);
      for (const { operation } of walkOperations(plan.definition.operations)) {
        if (operation.kind === "handoff" && operation.config.target_agent_id)
          agentIds.add(operation.config.target_agent_id);
      }
    }
  }
  return keys;
}

/** Nothing for an agent that is unpublished or gone, which no handoff can reach. */
async function findAgent(
  context: CallsContext,
  call: LiveCall,
  id: string,
): Promise<Assignment["agent"] | undefined> {
  if (id === call.assignment.agent.id) return call.assignment.agent;
  try {
    return await resolveInCall(context, call, id);
  } catch (error) {
    if (error instanceof PatchbayError) return undefined;
    throw error;
  }
}
