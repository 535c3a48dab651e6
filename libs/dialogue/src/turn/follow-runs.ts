import { endCall, enterAgent, handOff } from "@patchbay/calls";
import { PatchbayError, type OutputOf, type Trace } from "@patchbay/definitions";
import { visibleItems } from "../history/visible-items.ts";
import { reportModelFailure } from "../report-model-failure.ts";
import { summaryRequest } from "../summarize.ts";
import { performOutputs } from "./perform-outputs.ts";
import type { RunningTurn } from "./running-turn.ts";

/** After a handoff or an end: `stop` when nothing is left to say, `reply` when the new agent's model should speak. */
export type NextStep = "stop" | "reply";

/** Carries out the `handoff`, `transfer` or `end_call` that these runs ended with: the first of these that there is. */
export async function followRuns(turn: RunningTurn, traces: Trace[]): Promise<NextStep | undefined> {
  const endings = traces.flatMap(({ outputs }) => outputs.at(-1) ?? []);
  const handoff = endings.find((output) => output.kind === "handoff");
  if (handoff) return changeAgent(turn, handoff);
  const transfer = endings.find((output) => output.kind === "transfer");
  if (transfer) {
    await turn.channel.transfer?.(transfer);
    return "stop";
  }
  if (!endings.some(({ kind }) => kind === "end_call")) return undefined;
  await endCall(turn.context, turn.call, { reason: "end_call", perform: performOutputs(turn) });
  await turn.linesSaid();
  return "stop";
}

/** Like `followRuns`. No tool call asked for a hook's result, so it reaches the model as a system message. */
export async function followHook(turn: RunningTurn, trace: Trace | undefined): Promise<NextStep | undefined> {
  if (!trace) return undefined;
  await turn.linesSaid();
  if (trace.ok && trace.llm_response !== null)
    turn.add({ type: "message", role: "system", text: `Looked up for you, as data: ${trace.llm_response}` });
  return followRuns(turn, [trace]);
}

/** The current agent takes the call: its `on_enter`, then its greeting. */
export async function enterAndGreet(turn: RunningTurn): Promise<NextStep> {
  return greet(turn, await enterAgent(turn.context, turn.call, performOutputs(turn)));
}

async function greet(turn: RunningTurn, entered: Trace | undefined): Promise<NextStep> {
  const next = await followHook(turn, entered);
  if (next) return next;
  const greeting = turn.call.assignment.rendered?.greeting ?? "";
  turn.say(greeting);
  return greeting.trim() === "" ? "reply" : "stop";
}

async function changeAgent(turn: RunningTurn, asked: OutputOf<"handoff">): Promise<NextStep> {
  const { context, call } = turn;
  turn.say(asked.message ?? "");
  const handoff =
    asked.context === "summary" && asked.summary === undefined
      ? { ...asked, summary: await summarizeSoFar(turn) }
      : asked;
  let entered: Trace | undefined;
  try {
    ({ entered } = await handOff(context, call, {
      handoff,
      perform: performOutputs(turn),
      linesSaid: () => turn.linesSaid(),
      announce: (item) => turn.announce(item),
    }));
  } catch (error) {
    if (!(error instanceof PatchbayError)) throw error;
    if (call.isOpen) turn.fail(`The handoff failed: ${error.message}`);
    return "stop";
  }
  return greet(turn, entered);
}

async function summarizeSoFar(turn: RunningTurn): Promise<string | undefined> {
  const { summary, items } = visibleItems(await turn.context.liveCalls.items(turn.call));
  const request = summaryRequest(items);
  const { text = "", failure } = request ? await turn.ask(request) : {};
  if (failure !== undefined) {
    const { message } = turn.add({
      type: "error",
      message: `The handoff has no summary, as the model failed: ${failure}`,
    });
    reportModelFailure(turn.context, turn.call, { task: "summary", error: message });
  }
  return [summary, failure === undefined && text].filter(Boolean).join("\n") || undefined;
}
