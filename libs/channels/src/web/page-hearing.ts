import { isShownToPage, limitPage, saveCall, type CallsContext, type LiveCall } from "@patchbay/calls";
import { PatchbayError, type Item, type ItemOf } from "@patchbay/definitions";
import { NEUTRAL_RESULT } from "@patchbay/dialogue";
import type { VoiceSession } from "../voice/voice-session.ts";
import type { PageSocket, Words } from "./page-socket.ts";
import type { PageSpeech } from "./page-speech.ts";

const AFTER_NOISE = "A noise cut you off, and the person said nothing. Go on from where you were.";
const AFTER_DISCONNECTION =
  "The connection dropped for a moment, and the person is back. Go on from where you were.";

interface Parts {
  socket: PageSocket;
  session: VoiceSession;
  speech: PageSpeech;
  /** Silences the agent. */
  cutIn: () => void;
}

/**
 * Turns what a page sends into the person's lines, in order and each once. A page sends labelled words again until
 * they are acknowledged, and the label is stored in their line, so that no crash can keep one without the other.
 */
export class PageHearing {
  /** Whether the agent was cut off, and no words have come since. */
  wasCutOff = false;
  /** The person's newest line that this connection has set out to answer. */
  answeredLine: string | undefined;
  readonly #context: CallsContext;
  readonly #call: LiveCall;
  readonly #parts: Parts;
  readonly #labelsUnderWay = new Set<string>();

  constructor(context: CallsContext, call: LiveCall, parts: Parts) {
    this.#context = context;
    this.#call = call;
    this.#parts = parts;
  }

  /** Throws a `PatchbayError` for words that it refuses. What it accepts is heard even if the socket closes. */
  hear(words: Words): void {
    const { label } = words;
    const line = this.#lineOf(label);
    if (line && words.type === "text" && words.text !== line.text)
      throw new PatchbayError(
        "CONFLICT",
        "This label was first used with other words. Give each message its own.",
      );
    if (label !== undefined && this.#labelsUnderWay.has(label)) return;
    if (!line) limitPage(this.#call.id, "messages");
    const heard = this.#context.liveCalls.hold(this.#call, async () => {
      const { turn } = await this.#call.inOrder("hearing", () => this.#start(words));
      await turn;
      return turn !== undefined;
    });
    this.#context.detach(label === undefined ? heard : this.#acknowledge(label, heard));
  }

  /** Has the agent say what it still owes to words that came on another connection. */
  resume(): void {
    const { socket, session } = this.#parts;
    const check = async (): Promise<void> => {
      const items = await this.#context.liveCalls.items(this.#call);
      const line = items.findLast((item) => item.type === "message" && item.role === "user")?.id ?? "none";
      if (!socket.isOpen || session.hasTurnWaiting || line === this.answeredLine) return;
      this.answeredLine = line;
      if (owesReply(items)) void session.hear({ role: "system", text: AFTER_DISCONNECTION });
    };
    // Behind the last connection's transcription and its turn, whose tool may still be running.
    void this.#call.inOrder("hearing", async () =>
      this.#context.detach(this.#call.inOrder("connection", check)),
    );
  }

  /** Does not wait for the turn, which the next words may interrupt. There is none for a noise, a failure or a repeat. */
  async #start(words: Words): Promise<{ turn?: Promise<void> }> {
    const { socket, session, speech, cutIn } = this.#parts;
    const { label } = words;
    if (this.#lineOf(label) || !this.#call.isOpen) return {};
    const text = words.type === "text" ? words.text : await speech.transcribe(words.wav);
    if (this.#lineOf(label)) return {};
    if (text) cutIn();
    else if (text === "" && this.wasCutOff && socket.isOpen)
      void session.hear({ role: "system", text: AFTER_NOISE });
    this.wasCutOff = false;
    return text ? { turn: session.hear({ text, label }) } : {};
  }

  async #acknowledge(label: string, heard: Promise<boolean>): Promise<void> {
    const { socket } = this.#parts;
    this.#labelsUnderWay.add(label);
    try {
      const hadTurn = await heard;
      const line = this.#lineOf(label);
      if (!line && !this.#call.isOpen) return;
      if (!line && hadTurn) return socket.drop();
      if (line && this.#call.transcript.unsaved().some(({ id }) => id === line.id))
        await saveCall(this.#context, this.#call);
      socket.send({ type: "ack", id: label });
      if (line && line.id !== this.answeredLine) this.resume();
    } catch (error) {
      socket.drop();
      throw error;
    } finally {
      this.#labelsUnderWay.delete(label);
    }
  }

  #lineOf(label: string | undefined): ItemOf<"message"> | undefined {
    return label === undefined ? undefined : this.#call.transcript.findLine(label);
  }
}

function owesReply(items: readonly Item[]): boolean {
  const last = items.findLast((item) =>
    item.type === "tool_result" ? item.text !== NEUTRAL_RESULT : isShownToPage(item),
  );
  return last !== undefined && !(last.type === "message" && last.role === "assistant" && !last.interrupted);
}
