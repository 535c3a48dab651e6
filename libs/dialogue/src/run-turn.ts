import { setTimeout as sleep } from "node:timers/promises";
import {
  callEndedError,
  createItem,
  digestOf,
  POLL_MS,
  saveCall,
  type CallsContext,
  type LiveCall,
} from "@patchbay/calls";
import { PatchbayError, type Turn } from "@patchbay/definitions";
import {
  abandonTurn,
  claimTurn,
  createId,
  findTurn,
  isDatabaseUnavailable,
  persistently,
  unclaimTurn,
} from "@patchbay/persistence";
import { answerMessage } from "./turn/answer-message.ts";
import { RunningTurn } from "./turn/running-turn.ts";
import type { TurnChannel } from "./turn/turn-channel.ts";

export interface Message {
  text: string;
  /** `system` is news for the model to answer, such as a transfer that failed. */
  role?: "user" | "system";
  /** The same id again gets the same turn, and is refused with another text. */
  messageId?: string | undefined;
  /**
   * Is stored in the message's line. Once there is such a line, the same label gets an empty turn, whatever its text.
   * Unlike a `messageId`, it is not used up by a turn that was cut off before it stored the line.
   */
  label?: string | undefined;
}

/** Answers what the person said. A call has one turn at a time, on whichever server; the next one waits. */
export function runTurn(
  context: CallsContext,
  call: LiveCall,
  { message, channel }: { message: Message; channel: TurnChannel },
): Promise<Turn> {
  return call.inOrder("turn", async () => {
    const id = createId("turn");
    const turn = new RunningTurn(context, call, channel);
    const earlier = await claim(turn, id, message).catch((error: unknown) => {
      // The claim may have committed, and would hold up the call's next turn on any other server.
      if (isDatabaseUnavailable(error)) context.detach(persistently(() => unclaimTurn(context.database, id)));
      throw error;
    });
    if (earlier) return replay(earlier, channel);
    try {
      await answerMessage(turn, {
        turnId: id,
        text: message.text,
        role: message.role ?? "user",
        label: message.label,
      });
    } catch (error) {
      // A call that ends under a turn refuses its runs, which is no fault.
      if (call.isOpen) {
        context.onError(error);
        turn.fail("The turn failed inside Patchbay. The server's log has the cause.");
      }
    }
    const result = turn.toResult(id);
    await persistently(() => saveCall(context, call, { turn: result }));
    return result;
  });
}

/** Waits until the turn is ours, or returns the turn that has already answered this message. */
async function claim(
  turn: RunningTurn,
  id: string,
  { text, label, messageId = id }: Message,
): Promise<Turn | undefined> {
  const { context, call } = turn;
  const digest = digestOf(text);
  for (;;) {
    const outcome = await claimTurn(context.database, { id, callId: call.id, messageId, digest });
    await context.liveCalls.catchUp(call, outcome);
    turn.secretsRevision = outcome.secretsRevision;
    if (outcome.claimed) {
      if (label === undefined) return undefined;
      await context.liveCalls.items(call);
      if (!call.transcript.findLine(label)) return undefined;
      await unclaimTurn(context.database, id);
      return turn.toResult(id);
    }

    const first = await findTurn(context.database, call.id, messageId);
    if (first && first.digest !== digest)
      throw new PatchbayError(
        "CONFLICT",
        "This message_id or Idempotency-Key was first used with another text. Give each message its own.",
      );
    if (first?.result) return first.result;
    if (!first && !call.isOpen) throw callEndedError();
    if (!(await abandonTurn(context.database, call.id, cutOffTurn()))) await sleep(POLL_MS);
  }
}

function cutOffTurn(): Turn {
  return {
    id: createId("turn"),
    status: "error",
    items: [
      createItem({
        type: "error",
        message: "The server stopped during this turn. The call's transcript shows how far it came.",
      }),
    ],
    usage: { input_tokens: 0, output_tokens: 0 },
    timings: { first_token_ms: null, model_ms: 0, tools_ms: 0, duration_ms: 0 },
  };
}

function replay(turn: Turn, { emit }: TurnChannel): Turn {
  for (const item of turn.items) {
    if (item.type === "message" && item.role === "assistant") emit?.({ type: "delta", text: item.text });
    emit?.({ type: "item", item });
  }
  return turn;
}
