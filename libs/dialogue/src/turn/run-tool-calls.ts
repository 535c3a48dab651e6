import type { LanguageModelV3ToolCall } from "@ai-sdk/provider";
import { awaitRun, runInCall, saveCall } from "@patchbay/calls";
import { clientIdSchema, PatchbayError, type Item, type ItemOf, type Trace } from "@patchbay/definitions";
import { jsonEquals, tryParseJson, type JsonObject, type JsonValue } from "@patchbay/json";
import { createId, findRunByToolCall } from "@patchbay/persistence";
import { performOutputs } from "./perform-outputs.ts";
import type { RunningTurn } from "./running-turn.ts";

/** What the model gets from a silent tool, which needs no reply. */
export const NEUTRAL_RESULT = "Done.";

export interface RoundOutcome {
  /** Whether any result is something for the model to answer. */
  needsReply: boolean;
  traces: Trace[];
}

/** Runs one reply's tool calls side by side. Each gets a result in the history, whatever happens. */
export async function runToolCalls(
  turn: RunningTurn,
  toolCalls: LanguageModelV3ToolCall[],
): Promise<RoundOutcome> {
  const replyStart = turn.call.transcript.items.length;
  const items = toolCalls.map((toolCall) =>
    turn.add(toItem(toolCall, turn.call.transcript.items, replyStart)),
  );
  // Stored first: after a crash the model must see what it asked for, or it would ask again.
  await saveCall(turn.context, turn.call);
  const silentRuns = new Set<string>();
  const settled = await turn.timed("tools", () =>
    Promise.allSettled(items.map((item) => runToolCall(turn, item, silentRuns))),
  );
  await turn.linesSaid();
  const outcomes = settled.map((outcome) => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
  for (const [index, item] of items.entries()) addResult(turn, item, outcomes[index] ?? "");
  const traces = outcomes.filter((outcome) => typeof outcome !== "string");
  // A copy of a run in this same round is no news, even though its result says that it is one.
  const isNews = ({ id, llm_response, repeat_of }: Trace): boolean =>
    llm_response !== null && !silentRuns.has(id) && !traces.some((other) => other.id === repeat_of);
  return { needsReply: traces.length < outcomes.length || traces.some(isNews), traces };
}

/** Gives a result to the tool calls of a turn that was cut off, from what their runs stored. */
export async function answerOpenToolCalls(turn: RunningTurn): Promise<void> {
  const { context, call } = turn;
  const items = await context.liveCalls.items(call);
  const lastTurn = items.slice(
    items.findLastIndex((item) => item.type === "message" && item.role === "user") + 1,
  );
  const answered = new Set(
    lastTurn.flatMap((item) => (item.type === "tool_result" ? item.call_item_id : [])),
  );
  for (const item of lastTurn) {
    if (item.type !== "tool_call" || answered.has(item.id)) continue;
    const run = await findRunByToolCall(context.database, call.id, item.tool_call_id);
    addResult(
      turn,
      item,
      run
        ? (await awaitRun(context, call.workspaceId, run.summary.id)).trace
        : "The tool never started, so nothing was done.",
    );
  }
}

function toItem(
  { toolCallId, toolName, input, providerMetadata }: LanguageModelV3ToolCall,
  earlier: readonly Item[],
  replyStart: number,
): Omit<ItemOf<"tool_call">, "id" | "created_at"> {
  const args = parseArguments(input);
  // An id counts only within its reply, and for one request: local models number every reply's calls from `call_0`.
  const isTaken = earlier.some(
    (item, index) =>
      item.type === "tool_call" &&
      item.tool_call_id === toolCallId &&
      (index < replyStart || item.name !== toolName || !jsonEquals(item.arguments, args)),
  );
  // OpenAI's only refers to what it would have stored.
  const { openai: _openai, ...providerData } = providerMetadata ?? {};
  return {
    type: "tool_call",
    tool_call_id:
      !isTaken && clientIdSchema.safeParse(toolCallId).success ? toolCallId : createId("toolcall"),
    name: toolName.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed",
    arguments: args,
    ...(Object.keys(providerData).length > 0 && { provider_data: providerData as JsonObject }),
  };
}

/** Broken JSON stays text, and the run then tells the model what is wrong with it. */
function parseArguments(input: string): JsonValue {
  const parsed = tryParseJson(input);
  return parsed === undefined ? input : parsed;
}

/** The run's trace, or why nothing ran. A run to which no reply is due joins `silentRuns`. */
async function runToolCall(
  turn: RunningTurn,
  item: ItemOf<"tool_call">,
  silentRuns: Set<string>,
): Promise<Trace | string> {
  const { context, call } = turn;
  const { byName } = await context.toolboxes.of(call.assignment.agent);
  const tool = byName.get(item.name);
  if (!tool)
    return `There is no tool named '${item.name}'. ${byName.size > 0 ? `The tools are: ${[...byName.keys()].join(", ")}.` : "You have no tools."}`;
  const perform = performOutputs(turn);
  try {
    const run = (): Promise<Trace> =>
      runInCall(context, call, {
        tool,
        perform,
        trigger: "tool_call",
        // A copy, since the schema's defaults are written into it.
        arguments: structuredClone(item.arguments),
        toolCallId: item.tool_call_id,
        afterTree: async ({ trace: own, isSilent }) => {
          turn.performedRuns.add(own.id);
          if (isSilent) silentRuns.add(own.id);
          return own;
        },
      });
    const trace = await ((tool.plan.definition.disable_interruptions &&
      turn.channel.withoutInterruptions?.(run)) ||
      run());
    // A repeat sends nothing, but if it said nothing either, a silent tool would leave the person unanswered.
    if (!turn.performedRuns.has(trace.repeat_of ?? trace.id)) {
      turn.performedRuns.add(trace.repeat_of ?? trace.id);
      for (const output of trace.outputs)
        if (output.kind === "say" || output.kind === "generate_reply") await perform(output);
    }
    return trace;
  } catch (error) {
    if (error instanceof PatchbayError && error.code === "CONFLICT")
      return `The tool did not run. ${error.message}`;
    throw error;
  }
}

function addResult(turn: RunningTurn, { id }: ItemOf<"tool_call">, outcome: Trace | string): void {
  const result =
    typeof outcome === "string"
      ? { run_id: null, ok: false, text: outcome }
      : { run_id: outcome.id, ok: outcome.ok, text: outcome.llm_response ?? NEUTRAL_RESULT };
  turn.add({ type: "tool_result", call_item_id: id, ...result });
}
