import type { CallsContext, LiveCall } from "@patchbay/calls";
import { PatchbayError, type OutputOf } from "@patchbay/definitions";
import type { TurnEvent } from "@patchbay/dialogue";
import type { JsonValue } from "@patchbay/json";
import { readCallDetails } from "@patchbay/persistence";
import { VoiceSession, type Speaker } from "../voice/voice-session.ts";
import { PageCalls } from "./page-calls.ts";
import { PageHearing } from "./page-hearing.ts";
import { PageMirror } from "./page-mirror.ts";
import { PagePlayback } from "./page-playback.ts";
import type { Incoming, PageSocket } from "./page-socket.ts";
import { PageSpeech } from "./page-speech.ts";

/** One socket of a web call, from its `join` until it closes. */
export class PageConnection implements Speaker {
  readonly #context: CallsContext;
  readonly #call: LiveCall;
  readonly #socket: PageSocket;
  readonly #session: VoiceSession;
  readonly #speech: PageSpeech;
  readonly #hearing: PageHearing;
  readonly #playback: PagePlayback;
  readonly #mirror: PageMirror;
  readonly #pageCalls: PageCalls;
  readonly #stopWatching: () => void;
  #isClosed = false;
  #label: string | undefined;
  #frame: Uint8Array | undefined;

  constructor(context: CallsContext, call: LiveCall, socket: PageSocket) {
    this.#context = context;
    this.#call = call;
    this.#socket = socket;
    this.#speech = new PageSpeech(context, call, socket);
    this.#playback = new PagePlayback(socket);
    this.#mirror = new PageMirror(socket, call);
    this.#pageCalls = new PageCalls(socket);
    this.#session = new VoiceSession(context, call, this);
    this.#hearing = new PageHearing(context, call, {
      socket,
      session: this.#session,
      speech: this.#speech,
      cutIn: () => this.#cutIn({}),
    });
    this.#stopWatching = call.watch(() => context.detach(this.#showChanges()));
  }

  /** The call's transcript must be loaded. */
  open(): void {
    const { setup, assignment } = this.#call;
    this.#mirror.sendUserdata();
    this.#mirror.sendLines();
    this.#socket.send({
      type: "joined",
      hears: this.#speech.voice.speech_to_text !== undefined,
      video: setup.page?.video ?? false,
    });
    this.#session.open();
    if (assignment.rendered) this.#hearing.resume();
  }

  /** A label is for the one message that follows it, even if that cannot be read. */
  takeLabel(): string | undefined {
    const label = this.#label;
    this.#label = undefined;
    return label;
  }

  /** Throws a `PatchbayError` for a message that it refuses. */
  receive(message: Incoming, label: string | undefined): void {
    if (message.type === "text" || message.type === "utterance")
      return this.#hearing.hear({ ...message, label });
    if (label !== undefined)
      throw new PatchbayError("BAD_REQUEST", "A label must be followed by a text or an utterance.");
    switch (message.type) {
      case "label":
        this.#label = message.id;
        return;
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
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#stopWatching();
    this.#pageCalls.close();
    this.#session.close(this.#playback.stop());
  }

  emit(event: TurnEvent): void {
    if (event.type === "delta") return this.#socket.send(event);
    if (event.item.type === "message" && event.item.role === "user")
      this.#hearing.answeredLine = event.item.id;
    this.#mirror.sendLines();
  }

  speak(piece: Parameters<Speaker["speak"]>[0]): void {
    const synthesize = this.#speech.synthesizer();
    if (synthesize && !this.#isClosed) this.#playback.add({ ...piece, synthesize });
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

  #cutIn(position: Parameters<PagePlayback["stop"]>[0]): void {
    if (!this.#session.isInterruptible || !this.#playback.isInterruptible) return;
    const heard = this.#playback.stop(position);
    if (!heard) return;
    this.#hearing.wasCutOff = true;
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
