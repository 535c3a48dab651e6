import {
  PatchbayError,
  type CallStart,
  type Output,
  type RunResult,
  type StartedCall,
  type Trace,
} from "@patchbay/definitions";
import { OperationError } from "@patchbay/engine";
import type { JsonValue } from "@patchbay/json";
import { findRunByToolCall, isKeyValid, type StoredRun } from "@patchbay/persistence";
import { suggest } from "@patchbay/templating";
import { unlessErased } from "./call-state.ts";
import type { CallsContext } from "./calls-context.ts";
import { createCall } from "./lifecycle/create-call.ts";
import { endCall } from "./lifecycle/end-call.ts";
import { enterAgent } from "./lifecycle/enter-agent.ts";
import { handOff, resolveHandoff } from "./lifecycle/hand-off.ts";
import { callEndedError, type LiveCall } from "./live-call.ts";
import type { CallReference } from "./live-calls.ts";
import { AgentChangedError } from "./runs/claim-run.ts";
import type { Perform } from "./runs/execute-run.ts";
import { answerAgain, digestOfRequest, runInCall } from "./runs/run-in-call.ts";

// On an `external` call the customer's own agent does the talking, so outputs are handed to it.

export async function startExternalCall(
  context: CallsContext,
  workspaceId: string,
  start: CallStart,
): Promise<StartedCall> {
  return context.liveCalls.hold(
    await createCall(context, { workspaceId, channel: "external", start }),
    async (call) => {
      const outputs = await enter(context, call);
      const { prompt = "", greeting = "", history = [] } = call.assignment.rendered ?? {};
      const { offered } = await context.toolboxes.of(call.assignment.agent);
      return {
        id: call.id,
        contact_key: call.contactKey,
        prompt,
        greeting,
        history,
        tools: offered,
        outputs,
        userdata: call.bag.values,
      };
    },
  );
}

/** For a call that several requests may be the first of: each returns once the agent has entered. */
export function enterExternalCall(context: CallsContext, reference: CallReference): Promise<void> {
  return unlessErased(undefined, () =>
    context.liveCalls.use(reference, async (call) => {
      if (call.isOpen) await call.inOrder("connection", () => enter(context, call));
    }),
  );
}

async function enter(context: CallsContext, call: LiveCall): Promise<Output[]> {
  const entered = await enterAgent(context, call, passOutputsOn(context, call));
  const outputs = await followHandoffs(context, call, entered?.outputs ?? []);
  await endIfAsked(context, call, outputs);
  return outputs;
}

export interface ToolCall {
  name: string;
  arguments?: JsonValue | undefined;
  toolCallId?: string | undefined;
  apiKeyId?: string | undefined;
  /** Gets each output once: as it happens or, for a repeat, all of them at the end. */
  onOutput?: ((output: Output) => void) | undefined;
}

export function runToolCall(
  context: CallsContext,
  reference: CallReference,
  toolCall: ToolCall,
): Promise<RunResult> {
  return context.liveCalls.use(reference, async (call) => {
    let delivered = 0;
    const deliver = (output: Output): void => {
      delivered++;
      toolCall.onOutput?.(output);
    };
    const { id, ok, error, error_type, llm_response, outputs, userdata, repeat_of } = await runByName(
      context,
      call,
      {
        ...toolCall,
        onOutput: deliver,
      },
    );
    outputs.slice(delivered).forEach(deliver);
    await endIfAsked(context, call, outputs);
    return { id, ok, error, error_type, llm_response, outputs, userdata, repeat_of };
  });
}

async function runByName(context: CallsContext, call: LiveCall, toolCall: ToolCall): Promise<Trace> {
  const { name, toolCallId, apiKeyId } = toolCall;
  for (let isCurrent = false; ; isCurrent = true) {
    const { byName } = await context.toolboxes.of(call.assignment.agent);
    const tool = byName.get(name);
    if (!tool && isCurrent) {
      // A repeat is answered even if its first run handed the call to an agent without this tool.
      const first = toolCallId && (await findRunByToolCall(context.database, call.id, toolCallId));
      if (first && (await isKeyValid(context.database, apiKeyId)))
        return answerAgain(context, call, {
          first,
          isSameRequest: await wasAskedAs(context, first, toolCall),
        });
      if (!call.isOpen) throw callEndedError();
      throw new PatchbayError(
        "NOT_FOUND",
        `The call's agent has no tool named '${name}'.${suggest(name, byName.keys())}`,
      );
    }
    if (!tool) {
      await context.liveCalls.refresh(call);
      continue;
    }
    try {
      return await runInCall(context, call, {
        tool,
        toolCallId,
        apiKeyId,
        trigger: "tool_call",
        arguments: toolCall.arguments,
        perform: passOutputsOn(context, call, toolCall.onOutput),
        afterTree: async ({ trace }) =>
          trace.outputs.at(-1)?.kind === "handoff"
            ? {
                ...trace,
                outputs: await followHandoffs(context, call, trace.outputs),
                userdata: call.bag.values,
              }
            : trace,
      });
    } catch (error) {
      if (!(error instanceof AgentChangedError)) throw error;
    }
  }
}

async function wasAskedAs(
  { catalog }: CallsContext,
  { summary, digest }: StoredRun,
  toolCall: ToolCall,
): Promise<boolean> {
  const { tool_id: id, tool_name, tool_version } = summary;
  // One of an agent's `handoffs` has no version, and no arguments.
  if (tool_name !== toolCall.name || tool_version === null) return tool_name === toolCall.name;
  const plan = await catalog.tools.plan(id, tool_version);
  return digest === digestOfRequest({ id, plan }, plan.checkArguments(toolCall.arguments));
}

/** A handoff is held back until the next agent has entered, since it carries that agent's prompt. */
function passOutputsOn(context: CallsContext, call: LiveCall, onOutput?: (output: Output) => void): Perform {
  return (output) => {
    if (output.kind === "frontend_rpc")
      throw new OperationError(
        "tool_config",
        `frontend_rpc needs a web call, and this call is ${call.channel}`,
      );
    if (output.kind === "handoff") return resolveHandoff(context, call, output).then(() => undefined);
    onOutput?.(output);
    return undefined;
  };
}

/** Carries out a final handoff, and any that the next agent's `on_enter` makes. Returns the outputs with the hooks' own. */
async function followHandoffs(context: CallsContext, call: LiveCall, outputs: Output[]): Promise<Output[]> {
  const handoff = outputs.at(-1);
  if (handoff?.kind !== "handoff") return outputs;
  const { exited, entered, arrival } = await call.inOrder("handoff", async () => {
    const hooks = await handOff(context, call, { handoff, perform: passOutputsOn(context, call) });
    const { agent, rendered } = call.assignment;
    const { offered: tools } = await context.toolboxes.of(agent);
    return {
      ...hooks,
      arrival: { agent_id: agent.id, prompt: rendered?.prompt, greeting: rendered?.greeting, tools },
    };
  });
  return [
    ...outputs.slice(0, -1),
    ...(exited?.outputs ?? []),
    { ...handoff, ...arrival },
    ...(await followHandoffs(context, call, entered?.outputs ?? [])),
  ];
}

async function endIfAsked(context: CallsContext, call: LiveCall, outputs: Output[]): Promise<void> {
  if (outputs.at(-1)?.kind === "end_call") await endCall(context, call, { reason: "end_call" });
}
