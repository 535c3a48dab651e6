import type { ModelMessage } from "./script.ts";
import {
  dataEvent,
  parseOrKeep,
  readBearerToken,
  readContent,
  splitInTwo,
  type Content,
  type Reply,
  type WireFormat,
} from "./wire-format.ts";

interface ChatMessage {
  role: ModelMessage["role"] | "developer";
  content: Content;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

interface ChatRequest {
  stream?: boolean;
  messages: ChatMessage[];
  tools?: { function: { name: string } }[];
}

/** Chat completions, as Ollama, vLLM and most gateways speak it. */
export function openaiCompatibleFormat(): WireFormat<ChatRequest> {
  return {
    modelName: "scripted",
    basePath: "/v1",
    endpoint: /^\/v1\/chat\/completions$/,
    requiresApiKey: false,
    readApiKey: readBearerToken,
    readBody: ({ messages, tools = [] }) => ({
      messages: messages.map(readMessage),
      toolNames: tools.map((tool) => tool.function.name),
    }),
    findFault: ({ stream }) => (stream ? undefined : "The scripted model only streams."),
    streamReply,
    errorBody: (status, message) => ({
      error: { message, type: "error", param: null, code: String(status) },
    }),
  };
}

function readMessage({ role, content, tool_calls, tool_call_id }: ChatMessage): ModelMessage {
  const toolCalls = tool_calls?.map(({ id, function: call }) => ({
    id,
    name: call.name,
    args: parseOrKeep(call.arguments),
  }));
  return {
    role: role === "developer" ? "system" : role,
    ...readContent(content),
    ...(toolCalls && { toolCalls }),
    ...(tool_call_id !== undefined && { toolCallId: tool_call_id }),
  };
}

function streamReply({ number, model, words, toolCalls, usage }: Reply) {
  const chunk = (fields: object) =>
    dataEvent({ id: `chatcmpl-${number}`, object: "chat.completion.chunk", created: 1, model, ...fields });
  const delta = (delta: object, finish_reason: string | null = null) =>
    chunk({ choices: [{ index: 0, delta, finish_reason }] });

  return {
    content: [
      delta({ role: "assistant", content: "" }),
      ...words.map((content) => delta({ content })),
      ...toolCalls.flatMap(({ id, name, argumentsText }, index) => [
        delta({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
        ...splitInTwo(argumentsText).map((piece) =>
          delta({ tool_calls: [{ index, function: { arguments: piece } }] }),
        ),
      ]),
    ],
    ending: [
      delta({}, toolCalls.length > 0 ? "tool_calls" : "stop"),
      chunk({
        choices: [],
        usage: {
          prompt_tokens: usage.input,
          completion_tokens: usage.output,
          total_tokens: usage.input + usage.output,
        },
      }),
      "data: [DONE]\n\n",
    ],
  };
}
