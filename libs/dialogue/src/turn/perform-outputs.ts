import { resolveHandoff, type Perform } from "@patchbay/calls";
import { OperationError } from "@patchbay/engine";
import type { RunningTurn } from "./running-turn.ts";

/** Carries out a tree's outputs as they come. Those that end a run wait until the round's other runs are done. */
export function performOutputs(turn: RunningTurn): Perform {
  const { channel } = turn;
  const speak = (line: () => Promise<unknown> | void, waits: boolean): Promise<undefined> | undefined => {
    const said = turn.queueLine(line);
    return waits ? said.then(channel.played).then(() => undefined) : undefined;
  };
  const needs = (what: string): OperationError =>
    new OperationError("tool_config", `${what}, and this call is ${turn.call.channel}`);

  return (output) => {
    switch (output.kind) {
      case "say":
        return speak(() => turn.say(output.text), output.wait_for_playback);
      case "generate_reply": {
        const instruction = `Say one short line to the person now. ${output.instructions}`;
        return speak(
          () => (channel.signal?.aborted ? undefined : turn.reply({ instruction, forbidTools: true })),
          output.wait_for_playback,
        );
      }
      case "add_message":
        turn.add({ type: "message", role: "system", text: output.text });
        return undefined;
      case "frontend_rpc":
        if (!channel.callPage) throw needs("frontend_rpc needs a connected page");
        return channel.callPage(output);
      case "handoff":
        return resolveHandoff(turn.context, turn.call, output).then(() => undefined);
      case "transfer":
        if (!channel.transfer) throw needs("transfer needs a phone line");
        return undefined;
      case "end_call":
        return undefined;
    }
  };
}
