import type { Hook, Trace } from "@patchbay/definitions";
import { OperationError } from "@patchbay/engine";
import type { JsonObject } from "@patchbay/json";
import { wasOpenInBackup } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import type { LiveCall } from "../live-call.ts";
import { runInCall, type Perform } from "./run-in-call.ts";

export interface HookRequest {
  hook: Hook;
  perform: Perform;
  /** Tells one firing from another. By default the hook fires once each time that an agent has the call. */
  occasion?: string;
  arguments?: JsonObject;
}

/** Runs the current agent's hook, if it has one. Its id is fixed, so a crash or a second server cannot run it twice. */
export async function runHook(
  context: CallsContext,
  call: LiveCall,
  request: HookRequest,
): Promise<Trace | undefined> {
  const { agent, handoffs } = call.stage;
  const toolId = agent.config[request.hook]?.tool_id;
  const tool = toolId === undefined ? undefined : (await context.toolboxes.of(agent)).byId.get(toolId);
  if (!tool || (!call.isOpen && (await wasOpenInBackup(context.database, call.id)))) return undefined;
  return runInCall(context, call, {
    tool,
    trigger: request.hook,
    arguments: request.arguments,
    toolCallId: `_patchbay:${request.hook}:${request.occasion ?? handoffs}`,
    perform: (output) => {
      if (request.hook === "on_exit" && (output.kind === "handoff" || output.kind === "transfer")) {
        throw new OperationError(
          "tool_config",
          `on_exit cannot ${output.kind === "handoff" ? "hand off" : "transfer"}: the agent is already leaving the call`,
        );
      }
      return request.perform(output);
    },
  });
}
