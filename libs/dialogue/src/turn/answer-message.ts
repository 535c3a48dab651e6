import { runHook, saveCall } from "@patchbay/calls";
import { enterAndGreet, followHook, followRuns } from "./follow-runs.ts";
import { performOutputs } from "./perform-outputs.ts";
import { answerOpenToolCalls, runToolCalls } from "./run-tool-calls.ts";
import type { RunningTurn } from "./running-turn.ts";

const MAX_TOOL_ROUNDS = 10;

/** The turn loop: the model answers and calls tools, round after round, until it has no more to do. */
export async function answerMessage(
  turn: RunningTurn,
  {
    turnId,
    text: said,
    role,
    label,
  }: { turnId: string; text: string; role: "user" | "system"; label: string | undefined },
): Promise<void> {
  const { context, call } = turn;
  // Both are left over only when a server died in the turn before.
  await answerOpenToolCalls(turn);
  if (!call.assignment.rendered) await enterAndGreet(turn);

  turn.add({ type: "message", role, text: said, ...(label !== undefined && { label }) });
  // Stored before anything acts on it, or it could act again when it is sent again after a crash.
  if (call.assignment.agent.config.on_user_turn_completed) await saveCall(context, call);
  // The model does not wait for this. If it fails, the next save takes the message along.
  else context.detach(saveCall(context, call));
  if (role === "user") {
    const request = { occasion: turnId, arguments: { user_message: said }, perform: performOutputs(turn) };
    const hooked = await turn.timed("tools", () =>
      runHook(context, call, { hook: "on_user_turn_completed", ...request }),
    );
    if ((await followHook(turn, hooked)) === "stop") return;
  }

  for (let round = 0; turn.goesOn; round++) {
    const { text, toolCalls, failure } = await turn.reply({ forbidTools: round === MAX_TOOL_ROUNDS });
    if (failure !== undefined || !turn.goesOn) return;
    if (toolCalls.length === 0) {
      if (text.trim() === "" && !hasSpoken(turn)) turn.failByModel("The model's reply was empty.");
      return;
    }
    if (round === MAX_TOOL_ROUNDS)
      return turn.failByModel(
        `The model went past the limit of ${MAX_TOOL_ROUNDS} rounds of tool calls in a turn.`,
      );
    const { needsReply, traces } = await runToolCalls(turn, toolCalls);
    const next = await followRuns(turn, traces);
    if (next === "stop" || (next === undefined && !needsReply)) return;
  }
}

function hasSpoken({ items }: RunningTurn): boolean {
  return items.some((item) => item.type === "message" && item.role === "assistant");
}
