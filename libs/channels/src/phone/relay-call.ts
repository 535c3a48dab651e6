import type { LiveCall } from "@patchbay/calls";
import { parseBounded, type OutputOf } from "@patchbay/definitions";
import { tryParseJson } from "@patchbay/json";
import { holdLeg, type PhoneLine } from "@patchbay/persistence";
import type { WebSocket } from "ws";
import { z } from "zod";
import type { ChannelsContext } from "../channels-context.ts";
import { VoiceSession, type Speaker } from "../voice/voice-session.ts";
import { finishPhoneCall } from "./phone-calls.ts";
import { RelayPlayback } from "./relay-playback.ts";

const messageSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("setup"),
    callSid: z.string().regex(/^\w+$/),
    customParameters: z.record(z.string(), z.string()).nullish(),
  }),
  z.object({ type: z.literal("prompt"), voicePrompt: z.string(), last: z.boolean().default(true) }),
  z.object({ type: z.literal("dtmf"), digit: z.string().max(1) }),
  z.object({
    type: z.literal("interrupt"),
    utteranceUntilInterrupt: z.string().default(""),
    durationUntilInterruptMs: z.coerce.number().default(0),
  }),
  z.object({ type: z.literal("error"), description: z.string() }),
]);

const KEYPAD_PAUSE_MS = 2000;
const NORMAL_CLOSURE = 1000;

/** Speaks ConversationRelay's messages on one socket: Twilio turns speech to text, and our text to speech. */
export class RelayCall implements Speaker {
  readonly #context: ChannelsContext;
  readonly #socket: WebSocket;
  readonly #line: PhoneLine;
  readonly #call: LiveCall;
  readonly #session: VoiceSession;
  readonly #playback = new RelayPlayback();
  #digits = "";
  #keypadTimer: NodeJS.Timeout | undefined;
  /** After our `end`, Twilio's webhook decides what becomes of the call. */
  #hasLeft = false;

  constructor(
    context: ChannelsContext,
    socket: WebSocket,
    { line, call }: { line: PhoneLine; call: LiveCall },
  ) {
    this.#context = context;
    this.#socket = socket;
    this.#line = line;
    this.#call = call;
    this.#session = new VoiceSession(context, call, this);
  }

  /** Messages of other types, which Twilio adds from time to time, are ignored. */
  receive(text: string): void {
    const message = parseBounded(messageSchema, tryParseJson(text)).data;
    if (!message || this.#hasLeft) return;
    if (message.type === "setup") this.#setUp(message.callSid, message.customParameters?.transfer_failed);
    else if (message.type === "dtmf") this.#press(message.digit);
    else if (message.type === "error")
      this.#call.transcript.add({
        type: "error",
        message: `Twilio reported: ${message.description.slice(0, 500)}`,
      });
    else if (message.type === "prompt" && message.last) this.#hear(message.voicePrompt);
    else if (message.type === "interrupt" && this.#session.isInterruptible) {
      const heard = this.#playback.locate(message.utteranceUntilInterrupt, message.durationUntilInterruptMs);
      if (heard) this.#session.interrupt(heard);
      this.#playback.stop();
    }
  }

  async closed(code: number): Promise<void> {
    clearTimeout(this.#keypadTimer);
    this.#session.close();
    this.#playback.stop();
    if (this.#hasLeft) return;
    await finishPhoneCall(this.#context, this.#call, {
      reason: code === NORMAL_CLOSURE ? "caller_hangup" : "connection_lost",
    });
  }

  speak({ line, text, interruptible }: Parameters<Speaker["speak"]>[0]): void {
    this.#playback.add(line, text);
    this.#send({ type: "text", token: text, last: false, interruptible });
  }

  endLine(): void {
    this.#send({ type: "text", token: "", last: true, interruptible: this.#session.isInterruptible });
  }

  played(): Promise<void> {
    return this.#socket.readyState === this.#socket.OPEN ? this.#playback.played() : Promise.resolve();
  }

  async transfer({ kind: _kind, ...transfer }: OutputOf<"transfer">): Promise<void> {
    await this.played();
    this.#leave({ handoffData: JSON.stringify(transfer) });
  }

  hangUp(): void {
    this.#leave({});
  }

  #setUp(carrierSid: string, transferFailure: string | undefined): void {
    const { workspaceId, id: numberId } = this.#line;
    const leg = { callId: this.#call.id, workspaceId, numberId, carrierSid };
    this.#context.detach(holdLeg(this.#context.database, leg));
    this.#session.open();
    if (transferFailure === undefined) return;
    void this.#session.hear({
      role: "system",
      text: `The transfer did not go through (${transferFailure}), and the person is back with you.`,
    });
  }

  #hear(text: string): void {
    if (text.trim() === "") return;
    if (this.#session.isInterruptible) this.#playback.stop();
    void this.#session.hear({ text });
  }

  /** Digits are one message, which ends with # or a pause. */
  #press(digit: string): void {
    const flush = (): void => {
      this.#hear(`[Keypad: ${this.#digits}]`);
      this.#digits = "";
    };
    this.#digits += digit;
    clearTimeout(this.#keypadTimer);
    if (digit === "#") flush();
    else this.#keypadTimer = setTimeout(flush, KEYPAD_PAUSE_MS);
  }

  #leave(details: { handoffData?: string }): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    this.#hasLeft = true;
    this.#send({ type: "end", ...details });
  }

  #send(message: object): void {
    if (this.#socket.readyState === this.#socket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
