import { createCall, type CallReference, type CallsContext } from "@patchbay/calls";
import { PatchbayError, type CallStart, type StartedConversation, type Turn } from "@patchbay/definitions";
import { activateCall } from "@patchbay/persistence";
import { runTurn, type Message } from "./run-turn.ts";
import { openCall } from "./open-call.ts";
import type { TurnChannel } from "./turn/turn-channel.ts";

export async function startConversation(
  context: CallsContext,
  workspaceId: string,
  start: CallStart,
): Promise<StartedConversation> {
  return context.liveCalls.hold(
    await createCall(context, { workspaceId, channel: "chat", start }),
    async (call) => {
      const items = await openCall(context, call, {});
      return {
        id: call.id,
        contact_key: call.contactKey,
        greeting: call.assignment.rendered?.greeting ?? "",
        userdata: call.bag.values,
        items,
      };
    },
  );
}

export function sendMessage(
  context: CallsContext,
  reference: CallReference,
  turn: { message: Message; channel: TurnChannel },
): Promise<Turn> {
  return context.liveCalls.use(reference, async (call) => {
    if (call.channel === "external") {
      throw new PatchbayError(
        "BAD_REQUEST",
        "An external call takes no messages: your own agent does the talking. Start a chat with POST /v1/conversations.",
      );
    }
    // A page may only ever type. Its agent then enters and greets within this first turn.
    if (call.channel === "web" && call.status === "pending") {
      await activateCall(context.database, call.id);
      call.noteStatus("active");
    }
    return runTurn(context, call, turn);
  });
}
