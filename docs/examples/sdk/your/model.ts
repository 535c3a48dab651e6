import { createOpenAICompatible } from "@ai-sdk/openai-compatible";

const answers = [
  { tool_calls: [{ id: "call_1", function: { name: "track_order", arguments: '{"order_id":"A-17"}' } }] },
  { content: "It has shipped." },
];

/** Stands in for the reader's model. */
export const model = createOpenAICompatible({
  name: "stand-in",
  baseURL: "http://model.invalid",
  fetch: async () => Response.json({ choices: [{ message: answers.shift(), finish_reason: "stop" }] }),
}).chatModel("scripted");
