import { isShownToPage, limitPage, type CallsContext, type LiveCall } from "@patchbay/calls";
import { PatchbayError, type Item, type OutputOf } from "@patchbay/definitions";
import { NEUTRAL_RESULT, type TurnEvent } from "@patchbay/dialogue";
import type { JsonValue } from "@patchbay/json";
import { readCallDetails } from "@patchbay/persistence";
import { VoiceSession, type Speaker } from "../voice/voice-session.ts";
import { PageCalls } from "./page-calls.ts";
import { PageMirror } from "./page-mirror.ts";
import { PagePlayback } from "./page-playback.ts";
import type { Incoming, PageSocket } from "./page-socket.ts";
import { PageSpeech } from "./page-speech.ts";

const AFTER_NOISE = "A noise cut you off, and the person said nothing. Go on from where you were.";
const AFTER_DISCONNECTION =
  "The connection dropped for a moment, and the person is back. Go on from where you were.";

/** One socket of a web call, from its `join` until it closes. */
export class PageConnection implements Speaker {
  readonly #context: CallsContext;
  readonly #call: LiveCall;
  readonly #socket: PageSocket;
  readonly #session: VoiceSession;
  readonly #speech: PageSpeech;
  readonly #playback: PagePlayback;
  readonly #mirror: PageMirror;
  readonly #pageCalls: PageCalls;
  readonly #stopWatching: () => void;
  readonly #closing = new AbortController();
  /** What is said and what is typed keep their order, though transcribing takes time. */
  #hearing = Promise.resolve();
  #frame: Uint8Array | undefined;
  #wasCutOff = false;

  constructor(context: CallsContext, call: LiveCall, socket: PageSocket) {
    this.#context = context;
    this.#call = call;
    this.#socket = socket;
    this.#speech = new PageSpeech(context, call, socket);
    this.#playback = new PagePlayback(socket);
    this.#mirror = new PageMirror(socket, call);
    this.#pageCalls = new PageCalls(socket);
    this.#session = new VoiceSession(context, call, this);
    this.#stopWatching = call.watch(() => context.detach(this.#showChanges()));
  }

  /** The call's transcript must be loaded. */
  open(): void {
    const { setup, stage, transcript } = this.#call;
    this.#mirror.sendUserdata();
    this.#mirror.sendLines();
    this.#socket.send({
      type: "joined",
      hears: this.#speech.voice.speech_to_text !== undefined,
      video: setup.page?.video ?? false,
    });
    this.#session.open();
    if (!stage.rendered) return;
    // Behind the last connection's turn, whose tool may still be running.
    void this.#call.inOrder("connection", async () => {
      if (this.#socket.isOpen && !this.#session.hasHeard && owesReply(transcript.items))
        this.#session.hear({ role: "system", text: AFTER_DISCONNECTION });
    });
  }

  /** Throws a `PatchbayError` for a message that it refuses. */
  receive(message: Incoming): void {
    switch (message.type) {
      case "text":
        return this.#hear(async () => message.text);
      case "utterance":
        return this.#hear(() => this.#speech.transcribe(message.wav, this.#closing.signal));
      case "cut_in":
        return this.#cutIn(message);
      case "played":
        return this.#playback.notePlayed(message.clip);
      case "rpc_result":
        return this.#pageCalls.answer(message);
      case "frame":
        if (!this.#call.setup.page?.video)
          throw new PatchbayError("FORBIDDEN", "Video needs a token that was made with video: true.");
        this.#frame = message.jpeg === null ? undefined : Buffer.from(message.jpeg, "base64");
        return;
      case "join":
        throw new PatchbayError("BAD_REQUEST", "This socket has already joined.");
    }
  }

  close(): void {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    this.#stopWatching();
    this.#pageCalls.close();
    this.#session.close(this.#playback.stop());
  }

  emit(event: TurnEvent): void {
    if (event.type === "delta") this.#socket.send(event);
    else this.#mirror.sendLines();
  }

  speak(piece: Parameters<Speaker["speak"]>[0]): void {
    const synthesize = this.#speech.synthesizer();
    if (synthesize && !this.#closing.signal.aborted) this.#playback.add({ ...piece, synthesize });
  }

  endLine(): void {
    this.#playback.endLine();
  }

  played(): Promise<void> {
    return this.#playback.played();
  }

  callPage(request: OutputOf<"frontend_rpc">): Promise<JsonValue> {
    return this.#pageCalls.call(request);
  }

  frame(): Uint8Array | undefined {
    return this.#frame;
  }

  hangUp(): void {
    if (this.#socket.isOpen) this.#context.detach(sayEnded(this.#context, this.#call, this.#socket));
  }

  #hear(read: () => Promise<string | undefined>): void {
    limitPage(this.#call.id, "messages");
    this.#hearing = this.#hearing.then(async () => {
      const text = await read();
      if (this.#closing.signal.aborted) return;
      if (text) {
        this.#cutIn({});
        this.#session.hear({ text });
      } else if (text === "" && this.#wasCutOff) this.#session.hear({ role: "system", text: AFTER_NOISE });
      this.#wasCutOff = false;
    });
    this.#context.detach(this.#hearing);
  }

  #cutIn(position: Parameters<PagePlayback["stop"]>[0]): void {
    if (!this.#session.isInterruptible || !this.#playback.isInterruptible) return;
    const heard = this.#playback.stop(position);
    if (!heard) return;
    this.#wasCutOff = true;
    this.#session.interrupt(heard);
  }

  async #showChanges(): Promise<void> {
    this.#mirror.sendUserdata();
    await this.#context.liveCalls.items(this.#call);
    this.#mirror.sendLines();
  }
}

export async function sayEnded(
  { database }: CallsContext,
  call: LiveCall,
  socket: PageSocket,
): Promise<void> {
  const { close_reason } = await readCallDetails(database, call.id);
  socket.close({ type: "ended", reason: close_reason ?? "ended" });
}

function owesReply(items: readonly Item[]): boolean {
  const last = items.findLast((item) =>
    item.type === "tool_result" ? item.text !== NEUTRAL_RESULT : isShownToPage(item),
  );
  return last !== undefined && !(last.type === "message" && last.role === "assistant" && !last.interrupted);
}
