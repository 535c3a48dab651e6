import type { CallsContext, LiveCall } from "@patchbay/calls";
import type { Item, NewItem, Turn } from "@patchbay/definitions";
import { buildPrompt } from "../history/build-prompt.ts";
import { askModel } from "../model/ask-model.ts";
import type { Reply, ReplyRequest } from "../model/stream-reply.ts";
import { reportModelFailure } from "../report-model-failure.ts";
import { askWithFrame } from "./ask-with-frame.ts";
import type { TurnChannel } from "./turn-channel.ts";

const APOLOGY = "Sorry, something went wrong on my side. Please try again.";

/** The state of one turn, and its ways to add to the call: a given line, a line from the model, an item. */
export class RunningTurn {
  readonly context: CallsContext;
  readonly call: LiveCall;
  readonly channel: TurnChannel;
  readonly items: Item[] = [];
  /** The runs whose outputs this turn has carried out. */
  readonly performedRuns = new Set<string>();
  /** From the turn's claim; saves a query for the model's key. */
  secretsRevision: number | undefined;
  readonly #startedAt = performance.now();
  readonly #usage = { input_tokens: 0, output_tokens: 0 };
  readonly #spent = { model: 0, tools: 0 };
  #firstTokenMs: number | null = null;
  #hasFailed = false;
  #lines: Promise<void> = Promise.resolve();

  constructor(context: CallsContext, call: LiveCall, channel: TurnChannel) {
    this.context = context;
    this.call = call;
    this.channel = channel;
  }

  /** Whether the model should be asked for more. */
  get goesOn(): boolean {
    return this.call.isOpen && !this.channel.signal?.aborted;
  }

  add<New extends NewItem>(newItem: New): Item & New {
    const item = this.call.transcript.add(newItem);
    this.announce(item);
    return item;
  }

  /** For an item that is in the transcript already. */
  announce(item: Item): void {
    this.items.push(item);
    this.channel.emit?.({ type: "item", item });
  }

  say(text: string): void {
    if (text.trim() === "") return;
    this.#emitText(text);
    this.add({ type: "message", role: "assistant", text });
  }

  /** Lines keep the order in which they were asked for, though the model takes time over some. */
  queueLine(speak: () => Promise<unknown> | void): Promise<void> {
    this.#lines = this.#lines.then(speak).then(() => {}, this.context.onError);
    return this.#lines;
  }

  linesSaid(): Promise<void> {
    return this.#lines;
  }

  /** Streams the model's next reply to the person. If the model fails, they get an apology. */
  async reply({ instruction, forbidTools }: { instruction?: string; forbidTools: boolean }): Promise<Reply> {
    const { agent, rendered } = this.call.assignment;
    const { offered } = await this.context.toolboxes.of(agent);
    const prompt = buildPrompt({
      provider: agent.config.model?.provider ?? "openai-compatible",
      prompt: rendered?.prompt ?? "",
      history: rendered?.history ?? [],
      items: await this.context.liveCalls.items(this.call),
      instruction,
    });
    const reply = await askWithFrame(this, {
      prompt,
      tools: offered,
      forbidTools,
      signal: this.channel.signal,
      onText: (text) => this.#emitText(text),
    });
    const brokeOff = reply.failure !== undefined || this.channel.signal?.aborted;
    if (reply.text.trim() !== "")
      this.add({
        type: "message",
        role: "assistant",
        text: reply.text,
        ...(brokeOff && { interrupted: true }),
      });
    if (reply.failure !== undefined) this.failByModel(`The model failed: ${reply.failure}`);
    return reply;
  }

  /** One request to the current agent's model, counted in the turn's usage. */
  async ask(request: ReplyRequest): Promise<Reply> {
    const { model } = this.call.assignment.agent.config;
    const workspace = { workspaceId: this.call.workspaceId, secretsRevision: this.secretsRevision };
    const reply = await this.timed("model", () => askModel(this.context, workspace, { model, request }));
    this.#usage.input_tokens += reply.usage.input_tokens;
    this.#usage.output_tokens += reply.usage.output_tokens;
    return reply;
  }

  fail(cause: string): void {
    this.add({ type: "error", message: cause });
    if (!this.#hasFailed) this.say(APOLOGY);
    this.#hasFailed = true;
  }

  failByModel(cause: string): void {
    this.fail(cause);
    reportModelFailure(this.context, this.call, { task: "reply", error: cause });
  }

  async timed<Result>(kind: "model" | "tools", work: () => Promise<Result>): Promise<Result> {
    const startedAt = performance.now();
    try {
      return await work();
    } finally {
      this.#spent[kind] += performance.now() - startedAt;
    }
  }

  toResult(id: string): Turn {
    return {
      id,
      status: this.#hasFailed ? "error" : "done",
      items: this.items,
      usage: this.#usage,
      timings: {
        first_token_ms: this.#firstTokenMs,
        model_ms: rounded(this.#spent.model),
        tools_ms: rounded(this.#spent.tools),
        duration_ms: rounded(performance.now() - this.#startedAt),
      },
    };
  }

  #emitText(text: string): void {
    this.#firstTokenMs ??= rounded(performance.now() - this.#startedAt);
    this.channel.emit?.({ type: "delta", text });
  }
}

function rounded(ms: number): number {
  return Math.round(ms * 10) / 10;
}
