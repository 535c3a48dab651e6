import { saveCall, type CallsContext, type LiveCall } from "@patchbay/calls";
import type { Item } from "@patchbay/definitions";
import { enterAndGreet } from "./turn/follow-runs.ts";
import { RunningTurn } from "./turn/running-turn.ts";
import type { TurnChannel } from "./turn/turn-channel.ts";

/** What comes before the first turn: the agent's `on_enter`, then its greeting. */
export function openCall(context: CallsContext, call: LiveCall, channel: TurnChannel): Promise<Item[]> {
  return call.inOrder("turn", async () => {
    const opening = new RunningTurn(context, call, channel);
    await enterAndGreet(opening);
    if (opening.items.length > 0) await saveCall(context, call);
    return opening.items;
  });
}
