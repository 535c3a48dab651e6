import { declaredArguments, type Hook, type Trace } from "@patchbay/definitions";
import { OperationError } from "@patchbay/engine";
import type { JsonObject } from "@patchbay/json";
import { readCallDetails, wasOpenInBackup } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import type { LiveCall } from "../live-call.ts";
import type { Perform } from "./execute-run.ts";
import { runInCall } from "./run-in-call.ts";
import type { PinnedTool } from "./toolboxes.ts";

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
  const { agent, handoffs } = call.assignment;
  const toolId = agent.config[request.hook]?.tool_id;
  const tool = toolId === undefined ? undefined : (await context.toolboxes.of(agent)).byId.get(toolId);
  if (!tool || (!call.isOpen && (await wasOpenInBackup(context.database, call.id)))) return undefined;
  return runInCall(context, call, {
    tool,
    trigger: request.hook,
    arguments: request.hook === "on_exit" ? await readExitArguments(context, call, tool) : request.arguments,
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

/** Only those that the tool declares: they take a query each, and its schema may refuse others. */
async function readExitArguments(
  context: CallsContext,
  call: LiveCall,
  { plan }: PinnedTool,
): Promise<JsonObject> {
  const declared = declaredArguments(plan.definition.json_schema);
  const args: JsonObject = {};
  if (declared.has("transcript")) {
    const items = await context.liveCalls.items(call);
    args.transcript = items.flatMap((item) =>
      item.type === "message" && item.role !== "system" ? { role: item.role, text: item.text } : [],
    );
  }
  const summary = declared.has("summary") ? (await readCallDetails(context.database, call.id)).summary : null;
  return summary === null ? args : { ...args, summary };
}
