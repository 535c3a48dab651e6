import type { ModelMessage } from "./script.ts";
import {
  namedEvent,
  parseOrKeep,
  readBearerToken,
  readContent,
  splitInTwo,
  type Content,
  type Reply,
  type WireFormat,
} from "./wire-format.ts";

type Item =
  | { type?: "message"; role: "user" | "assistant" | "system" | "developer"; content: Content }
  | { type: "function_call"; call_id: string; name: string; arguments: string }
  | { type: "function_call_output"; call_id: string; output: Content }
  | { type: "item_reference"; id: string };

interface ResponsesRequest {
  stream?: boolean;
  store?: boolean;
  instructions?: string;
  input: Item[];
  tools?: { name: string }[];
}

/** OpenAI's Responses API. It remembers what it said, since a client may refer to an item by id alone. */
export function openaiFormat(): WireFormat<ResponsesRequest> {
  const stored = new Map<string, Item>();
  return {
    modelName: "gpt-4.1",
    basePath: "/v1",
    endpoint: /^\/v1\/responses$/,
    requiresApiKey: true,
    readApiKey: readBearerToken,
    readBody({ instructions, input, tools = [] }) {
      const items = input.map((item) => (item.type === "item_reference" && stored.get(item.id)) || item);
      if (instructions) items.unshift({ role: "system", content: instructions });
      return { messages: readItems(items), toolNames: tools.map((tool) => tool.name) };
    },
    findFault({ stream, store = true, input }) {
      if (!stream) return "The scripted model only streams.";
      const isLost = (item: Item) => item.type === "item_reference" && !(store && stored.has(item.id));
      return input.some(isLost) ? "An item_reference names an item that is not stored." : undefined;
    },
    streamReply: (reply) => streamReply(reply, stored),
    errorBody: (status, message) => ({
      error: { message, type: "error", param: null, code: String(status) },
    }),
  };
}

function readItems(items: Item[]): ModelMessage[] {
  const messages: ModelMessage[] = [];
  for (const item of items) {
    if (item.type === "function_call") {
      const call = { id: item.call_id, name: item.name, args: parseOrKeep(item.arguments) };
      const last = messages.at(-1);
      if (last?.role === "assistant") (last.toolCalls ??= []).push(call);
      else messages.push({ role: "assistant", text: "", toolCalls: [call] });
    } else if (item.type === "function_call_output") {
      messages.push({ role: "tool", ...readContent(item.output), toolCallId: item.call_id });
    } else if ("role" in item) {
      messages.push({ role: item.role === "developer" ? "system" : item.role, ...readContent(item.content) });
    }
  }
  return messages;
}

function streamReply({ number, model, words, toolCalls, usage }: Reply, stored: Map<string, Item>) {
  let sequence_number = 0;
  const event = (name: string, data: object) =>
    namedEvent(`response.${name}`, { sequence_number: sequence_number++, ...data });
  const response = { id: `resp_${number}`, object: "response", created_at: 1, model };
  const content = [event("created", { response: { ...response, status: "in_progress", output: [] } })];
  const output: Item[] = [];

  function streamItem(
    item: Item & { id: string },
    empty: object,
    deltas: { name: string; pieces: string[] },
  ) {
    const output_index = output.push(item) - 1;
    stored.set(item.id, item);
    content.push(
      event("output_item.added", { output_index, item: { ...item, ...empty, status: "in_progress" } }),
      ...deltas.pieces.map((delta) =>
        event(`${deltas.name}.delta`, { output_index, item_id: item.id, delta }),
      ),
      event("output_item.done", { output_index, item: { ...item, status: "completed" } }),
    );
  }

  if (words.length > 0) {
    const part = { type: "output_text", text: words.join(""), annotations: [] };
    streamItem(
      { type: "message", id: `msg_${number}`, role: "assistant", content: [part] },
      { content: [] },
      { name: "output_text", pieces: words },
    );
  }
  for (const { id, name, argumentsText } of toolCalls) {
    streamItem(
      { type: "function_call", id: `fc_${id}`, call_id: id, name, arguments: argumentsText },
      { arguments: "" },
      { name: "function_call_arguments", pieces: splitInTwo(argumentsText) },
    );
  }

  const tokens = {
    input_tokens: usage.input,
    output_tokens: usage.output,
    total_tokens: usage.input + usage.output,
  };
  return {
    content,
    ending: [event("completed", { response: { ...response, status: "completed", output, usage: tokens } })],
  };
}
