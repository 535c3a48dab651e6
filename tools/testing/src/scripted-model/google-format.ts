import type { ModelMessage } from "./script.ts";
import { dataEvent, parseOrKeep, readContent, type Reply, type WireFormat } from "./wire-format.ts";

interface Part {
  text?: string;
  inlineData?: object;
  fileData?: object;
  functionCall?: { id?: string; name: string; args: unknown };
  functionResponse?: { id?: string; name: string; response: { content?: unknown } };
}

interface Turn {
  role: "user" | "model";
  parts: Part[];
}

interface GenerateRequest {
  systemInstruction?: { parts: Part[] };
  contents: Turn[];
  tools?: { functionDeclarations?: { name: string }[] }[];
}

const errorStatuses: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
};

/** The Gemini API's streamGenerateContent. A call's thought signature is `signature-of-<its id>`. */
export function googleFormat(): WireFormat<GenerateRequest> {
  return {
    modelName: "gemini-2.5-flash",
    basePath: "/v1beta",
    endpoint: /^\/v1beta\/models\/[^/]+:streamGenerateContent\?alt=sse$/,
    requiresApiKey: true,
    readApiKey: (headers) => headers["x-goog-api-key"]?.toString(),
    readBody: ({ systemInstruction, contents, tools = [] }) => ({
      messages: [{ role: "system", ...readContent(systemInstruction?.parts) }, ...contents.flatMap(readTurn)],
      toolNames: tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
    }),
    findFault: ({ contents }) =>
      contents.length === 0 || contents.some(({ parts }) => parts.length === 0)
        ? "The contents, and the parts of each, must not be empty."
        : undefined,
    streamReply,
    errorBody: (code, message) => ({ error: { code, message, status: errorStatuses[code] ?? "INTERNAL" } }),
  };
}

function readTurn({ role, parts }: Turn): ModelMessage[] {
  const results = parts.flatMap((part) => part.functionResponse ?? []).map(readResult);
  if (results.length === parts.length) return results;

  const toolCalls = parts.flatMap((part) => part.functionCall ?? []);
  const images = parts.filter((part) => part.inlineData ?? part.fileData).length;
  const message: ModelMessage = {
    role: role === "model" ? "assistant" : "user",
    ...readContent(parts),
    ...(toolCalls.length > 0 && { toolCalls }),
    ...(images > 0 && { images }),
  };
  return [...results, message];
}

function readResult({ id, response }: NonNullable<Part["functionResponse"]>): ModelMessage {
  const content = response.content ?? response;
  return {
    role: "tool",
    text: typeof content === "string" ? content : JSON.stringify(content),
    ...(id !== undefined && { toolCallId: id }),
  };
}

function streamReply({ number, model, words, toolCalls, usage }: Reply) {
  const chunk = (parts: object[], finishReason?: string) =>
    dataEvent({
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason }],
      usageMetadata: finishReason && {
        promptTokenCount: usage.input,
        candidatesTokenCount: usage.output,
        totalTokenCount: usage.input + usage.output,
      },
      modelVersion: model,
      responseId: `response-${number}`,
    });

  // Arguments travel as an object here, so Gemini reports broken ones instead of sending them.
  const wellFormed = toolCalls.filter((call) => typeof parseOrKeep(call.argumentsText) === "object");
  const calls = wellFormed.map(({ id, name, argumentsText }) =>
    // Spliced in as text, which keeps every digit of a big integer.
    chunk([{ functionCall: { id, name, args: null }, thoughtSignature: `signature-of-${id}` }]).replace(
      '"args":null',
      () => `"args":${argumentsText.replaceAll(/[\r\n]/g, " ")}`,
    ),
  );
  return {
    content: [...words.map((text) => chunk([{ text }])), ...calls],
    ending: [
      chunk([{ text: "" }], wellFormed.length < toolCalls.length ? "MALFORMED_FUNCTION_CALL" : "STOP"),
    ],
  };
}
