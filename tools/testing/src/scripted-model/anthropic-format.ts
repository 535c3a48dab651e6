import type { ModelMessage } from "./script.ts";
import {
  namedEvent,
  readContent,
  splitInTwo,
  type Content,
  type Reply,
  type WireFormat,
} from "./wire-format.ts";

type Block =
  | { type: "text"; text: string }
  | { type: "image" }
  | { type: "tool_use"; id: string; name: string; input: unknown }
  | { type: "tool_result"; tool_use_id: string; content: Content };

interface Message {
  role: "user" | "assistant" | "system";
  content: string | Block[];
}

interface MessagesRequest {
  stream?: boolean;
  system?: Content;
  messages: Message[];
  tools?: { name: string }[];
}

const errorTypes: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/** Anthropic's Messages API. */
export function anthropicFormat(): WireFormat<MessagesRequest> {
  return {
    modelName: "claude-sonnet-4-5",
    basePath: "/v1",
    endpoint: /^\/v1\/messages$/,
    requiresApiKey: true,
    readApiKey: (headers) => headers["x-api-key"]?.toString(),
    readBody: ({ system, messages, tools = [] }) => ({
      messages: [{ role: "system", ...readContent(system) }, ...messages.flatMap(readMessage)],
      toolNames: tools.map((tool) => tool.name),
    }),
    findFault,
    streamReply,
    errorBody: (status, message) => ({
      type: "error",
      error: { type: errorTypes[status] ?? "api_error", message },
    }),
  };
}

function blocksOf({ content }: Message): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

/** One user message may hold tool results and then things the person said: each becomes a message. */
function readMessage(message: Message): ModelMessage[] {
  const messages: ModelMessage[] = [];
  for (const block of blocksOf(message)) {
    const last = messages.at(-1);
    const { role } = message;
    if (block.type === "tool_result") {
      messages.push({ role: "tool", ...readContent(block.content), toolCallId: block.tool_use_id });
    } else if (block.type === "tool_use") {
      const call = { id: block.id, name: block.name, args: block.input };
      if (last) (last.toolCalls ??= []).push(call);
      else messages.push({ role, text: "", toolCalls: [call] });
    } else if (block.type === "image" && last?.role === "user") {
      last.images = (last.images ?? 0) + 1;
    } else if (block.type === "text" && last?.toolCalls) {
      last.text += block.text;
    } else {
      messages.push({ role, ...readContent([block]) });
    }
  }
  return messages;
}

function findFault({ stream, messages }: MessagesRequest): string | undefined {
  if (!stream) return "The scripted model only streams.";
  if (messages.length === 0) return "At least one message is required.";
  if (messages.some(({ content }) => content.length === 0)) return "A message has no content.";
  for (const block of messages.flatMap(blocksOf)) {
    if (block.type === "text" && block.text.trim() === "") return "A text block is empty.";
    if (block.type !== "tool_use") continue;
    if (!/^[\w-]+$/.test(block.id)) return `The tool_use id ${block.id} has a character that is not allowed.`;
    if (block.input?.constructor !== Object) return `The input of the tool_use ${block.id} is not an object.`;
  }
  return undefined;
}

function streamReply({ number, model, words, toolCalls, usage }: Reply) {
  const blocks: { start: object; deltas: object[] }[] = toolCalls.map(({ id, name, argumentsText }) => ({
    start: { type: "tool_use", id, name, input: {} },
    deltas: splitInTwo(argumentsText).map((partial_json) => ({ type: "input_json_delta", partial_json })),
  }));
  if (words.length > 0) {
    blocks.unshift({
      start: { type: "text", text: "" },
      deltas: words.map((text) => ({ type: "text_delta", text })),
    });
  }
  const message = {
    id: `msg_${number}`,
    type: "message",
    role: "assistant",
    model,
    content: [],
    stop_reason: null,
  };

  return {
    content: [
      namedEvent("message_start", {
        message: { ...message, usage: { input_tokens: usage.input, output_tokens: 1 } },
      }),
      ...blocks.flatMap(({ start, deltas }, index) => [
        namedEvent("content_block_start", { index, content_block: start }),
        ...deltas.map((delta) => namedEvent("content_block_delta", { index, delta })),
        namedEvent("content_block_stop", { index }),
      ]),
    ],
    ending: [
      namedEvent("message_delta", {
        delta: { stop_reason: toolCalls.length > 0 ? "tool_use" : "end_turn", stop_sequence: null },
        usage: { output_tokens: usage.output },
      }),
      namedEvent("message_stop"),
    ],
  };
}
