import { setTimeout as sleep } from "node:timers/promises";
import {
  APICallError,
  type LanguageModelV3FinishReason,
  type LanguageModelV3Prompt,
  type LanguageModelV3ToolCall,
} from "@ai-sdk/provider";
import { retryAfterMs, type OfferedTool, type TurnSummary } from "@patchbay/definitions";
import { describeFailure } from "./describe-failure.ts";
import type { Model } from "./open-model.ts";

export interface ReplyRequest {
  prompt: LanguageModelV3Prompt;
  tools?: OfferedTool[];
  /** The model still learns what the tools in its history are. */
  forbidTools?: boolean;
  signal?: AbortSignal | undefined;
  onText?: (text: string) => void;
}

export interface Reply {
  /** As far as it came. */
  text: string;
  /** Empty unless the reply is whole: a tool call from a reply that broke off never starts. */
  toolCalls: LanguageModelV3ToolCall[];
  usage: TurnSummary["usage"];
  /** Why the reply broke off, unless it was by `signal`. */
  failure?: string;
}

const RETRY_PAUSES_MS = [250, 750];
/** Someone is waiting: past this, an apology is the better answer. */
const LONGEST_RETRY_PAUSE_MS = 3000;
const MAX_REPLY_CHARACTERS = 256 * 1024;
const MAX_REPLY_MS = 300_000;

/** Asks the model once, trying again while it is busy and has said nothing. Never throws. */
export async function streamReply(model: Model, request: ReplyRequest): Promise<Reply> {
  for (let retries = 0; ; retries++) {
    const reply: Reply = { text: "", toolCalls: [], usage: { input_tokens: 0, output_tokens: 0 } };
    try {
      await readReply(model, request, reply);
      return reply;
    } catch (error) {
      reply.toolCalls = [];
      if (request.signal?.aborted) return reply;
      const pauseMs = reply.text === "" ? retryPause(error, retries) : undefined;
      if (pauseMs === undefined) return { ...reply, failure: describeFailure(error, model) };
      await sleep(pauseMs);
    }
  }
}

async function readReply(
  { config, languageModel }: Model,
  request: ReplyRequest,
  reply: Reply,
): Promise<void> {
  const { signal, tools = [] } = request;
  signal?.throwIfAborted();
  const connection = new AbortController();
  const interrupt = (): void => connection.abort();
  const watchdog = setTimeout(
    () => connection.abort(new Error(`it sent nothing for ${config.timeout} seconds`)),
    config.timeout * 1000,
  );
  signal?.addEventListener("abort", interrupt);
  const deadline = performance.now() + MAX_REPLY_MS;
  let characters = 0;
  let finish: LanguageModelV3FinishReason | undefined;
  try {
    const { stream } = await languageModel.doStream({
      prompt: request.prompt,
      abortSignal: connection.signal,
      providerOptions: { openai: { store: false } },
      ...(tools.length > 0 && {
        tools: tools.map(({ name, description, parameters }) => ({
          type: "function",
          name,
          description,
          inputSchema: parameters,
        })),
        toolChoice: { type: request.forbidTools ? "none" : "auto" },
      }),
    });
    for await (const part of stream) {
      connection.signal.throwIfAborted();
      watchdog.refresh();
      if ("delta" in part) characters += part.delta.length;
      if (characters > MAX_REPLY_CHARACTERS || performance.now() > deadline)
        throw new Error("its reply does not end");
      if (part.type === "error") throw part.error;
      if (part.type === "tool-call") reply.toolCalls.push(part);
      // Leading whitespace is dropped, so that a reply has deltas only if it becomes a line.
      if (part.type === "text-delta" && (reply.text === "" ? part.delta.trim() : part.delta) !== "") {
        reply.text += part.delta;
        request.onText?.(part.delta);
      }
      if (part.type === "finish") {
        finish = part.finishReason;
        reply.usage = {
          input_tokens: Math.round(part.usage.inputTokens.total ?? 0),
          output_tokens: Math.round(part.usage.outputTokens.total ?? 0),
        };
      }
    }
    connection.signal.throwIfAborted();
    assertWhole(finish, reply);
  } catch (error) {
    const cause: unknown = connection.signal.aborted ? connection.signal.reason : error;
    connection.abort();
    throw cause;
  } finally {
    clearTimeout(watchdog);
    signal?.removeEventListener("abort", interrupt);
  }
}

function assertWhole(finish: LanguageModelV3FinishReason | undefined, { toolCalls }: Reply): void {
  const { unified = "other", raw } = finish ?? {};
  if (unified === "other" && raw === undefined) throw new Error("its reply ended before it was complete");
  const isCutShort = unified === "length" || unified === "content-filter";
  if (unified === "error" || (isCutShort && toolCalls.length > 0))
    throw new Error(`its reply was cut short (${raw ?? unified})`);
}

function retryPause(error: unknown, retries: number): number | undefined {
  const usualMs = RETRY_PAUSES_MS[retries];
  if (usualMs === undefined || !APICallError.isInstance(error) || !error.isRetryable) return undefined;
  const askedMs = retryAfterMs(error.responseHeaders?.["retry-after"]);
  if (askedMs === undefined) return usualMs;
  return askedMs <= LONGEST_RETRY_PAUSE_MS ? askedMs : undefined;
}
