import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import type { LiveCall } from "@patchbay/calls";
import type { NewItem } from "@patchbay/definitions";
import type { Reply, ReplyRequest } from "../model/stream-reply.ts";
import type { TurnChannel } from "./turn-channel.ts";

interface AskingTurn {
  call: LiveCall;
  channel: TurnChannel;
  ask(request: ReplyRequest): Promise<Reply>;
  add(item: NewItem): unknown;
}

const REFUSES_IMAGES = /image|vision|multimodal|^status 4(00|15|22)/i;

/** For each call, the agents whose model has refused a frame. */
const blindAgents = new WeakMap<object, Set<string>>();

/** Shows the model the person's newest frame, if there is one. No provider says beforehand whether a model reads images. */
export async function askWithFrame(turn: AskingTurn, request: ReplyRequest): Promise<Reply> {
  const { call } = turn;
  const agentId = call.assignment.agent.id;
  const frame = turn.channel.frame?.();
  if (!frame || blindAgents.get(call)?.has(agentId)) return turn.ask(request);

  const reply = await turn.ask({ ...request, prompt: withFrame(request.prompt, frame) });
  if (reply.failure === undefined || !REFUSES_IMAGES.test(reply.failure)) return reply;
  blindAgents.set(call, new Set(blindAgents.get(call)).add(agentId));
  turn.add({
    type: "error",
    message: `The model refused a video frame, and gets no more in this call: ${reply.failure}`,
  });
  // Words that were already said must not be said again.
  return reply.text === "" ? turn.ask(request) : reply;
}

function withFrame(prompt: LanguageModelV3Prompt, data: Uint8Array): LanguageModelV3Prompt {
  const last = prompt.findLast((message) => message.role === "user");
  return prompt.map((message) =>
    message === last
      ? { ...last, content: [...last.content, { type: "file", mediaType: "image/jpeg", data }] }
      : message,
  );
}
