import { resolveHandoff, type Perform } from "@patchbay/calls";
import { OperationError } from "@patchbay/engine";
import type { RunningTurn } from "./running-turn.ts";

/** Carries out a tree's outputs as they come. `handoff` and `end_call` wait until the round's other runs are done. */
export function performIn(turn: RunningTurn): Perform {
  return (output) => {
    switch (output.kind) {
      case "say":
        void turn.queueLine(() => turn.say(output.text));
        return undefined;
      case "generate_reply": {
        const instruction = `Say one short line to the person now. ${output.instructions}`;
        const said = turn.queueLine(() =>
          turn.channel.signal?.aborted ? undefined : turn.reply({ instruction, forbidTools: true }),
        );
        return output.wait_for_playback ? said.then(() => undefined) : undefined;
      }
      case "add_message":
        turn.add({ type: "message", role: "system", text: output.text });
        return undefined;
      case "handoff":
        return resolveHandoff(turn.context, turn.call, output).then(() => undefined);
      case "end_call":
        return undefined;
      case "frontend_rpc":
      case "transfer":
        throw new OperationError(
          "tool_config",
          `${output.kind} needs a ${output.kind === "transfer" ? "phone" : "web"} call, and this call is ${turn.call.channel}`,
        );
    }
  };
}
