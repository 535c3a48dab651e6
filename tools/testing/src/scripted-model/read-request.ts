import type { IncomingMessage } from "node:http";
import { findHistoryFault } from "./find-history-fault.ts";
import type { ModelRequest } from "./script.ts";
import type { WireFormat } from "./wire-format.ts";

export function readRequest(
  format: WireFormat,
  { url = "", headers }: IncomingMessage,
  text: string,
): Omit<ModelRequest, "closed"> {
  const body: unknown = JSON.parse(text);
  const { messages, toolNames } = format.readBody(body);
  const prompts: string[] = [];
  while (messages[0]?.role === "system") prompts.push(messages.shift()?.text ?? "");
  const apiKey = format.readApiKey(headers) || undefined;
  return { path: url, text, body, headers, apiKey, system: prompts.join("\n"), toolNames, messages };
}

/** What the real service would say instead of replying, if anything. */
export function findRefusal(
  format: WireFormat,
  request: ModelRequest,
): { status: number; message: string } | undefined {
  if (!format.endpoint.test(request.path)) return { status: 404, message: `Nothing is at ${request.path}.` };
  if (format.requiresApiKey && !request.apiKey) return { status: 401, message: "The API key is missing." };

  const repeated = request.toolNames.find((name, index, names) => names.indexOf(name) !== index);
  if (repeated) return { status: 400, message: `Two tools are named ${repeated}.` };
  const message = format.findFault(request.body, request) ?? findHistoryFault(request.messages);
  return message === undefined ? undefined : { status: 400, message };
}
