import { saveCall, type CallsContext, type LiveCall } from "@patchbay/calls";
import { PatchbayError, type ItemOf } from "@patchbay/definitions";
import { openCall, runTurn, type Message, type TurnChannel, type TurnEvent } from "@patchbay/dialogue";
import { activateCall, persistently } from "@patchbay/persistence";

/** Gets the agent's lines to the person's ear. Lines are numbered from 0 within a session. */
export interface Speaker extends Pick<TurnChannel, "emit" | "callPage" | "frame" | "transfer"> {
  speak(piece: { line: number; text: string; interruptible: boolean }): void;
  endLine(line: number): void;
  /** Resolves when all that was spoken has been heard, or never will be. */
  played(): Promise<void>;
  hangUp(): void;
}

/** How far the person had heard: the lines before `line`, and this much of it. */
export interface Heard {
  line: number;
  characters: number;
}

interface Line {
  number: number;
  /** Missing while the model is still writing it. */
  item?: ItemOf<"message">;
  heardCharacters?: number;
}

/** An interruption never reaches further back than this. */
const REMEMBERED_LINES = 100;

/** One connection of a spoken call: turns that can be interrupted, and a transcript of only what was heard. */
export class VoiceSession {
  readonly #context: CallsContext;
  readonly #call: LiveCall;
  readonly #speaker: Speaker;
  readonly #stopWatching: () => void;
  #lines: Line[] = [];
  #lineCount = 0;
  #interruption = new AbortController();
  #holds = 0;
  #turns = 0;
  #waitingTurns = 0;
  #isClosed = false;

  /** `call` must be held for as long as the session is open. */
  constructor(context: CallsContext, call: LiveCall, speaker: Speaker) {
    this.#context = context;
    this.#call = call;
    this.#speaker = speaker;
    this.#stopWatching = call.watch(() => this.#hangUpIfEnded());
  }

  get isInterruptible(): boolean {
    return this.#holds === 0;
  }

  get hasTurnWaiting(): boolean {
    return this.#waitingTurns > 0;
  }

  /** Greets, unless an earlier connection of the call has. */
  open(): void {
    void this.#inTurn(async (channel) => {
      await activateCall(this.#context.database, this.#call.id);
      this.#call.noteStatus("active");
      if (this.#call.isOpen && !this.#call.assignment.rendered)
        await openCall(this.#context, this.#call, channel);
    });
  }

  /**
   * Answers a message, in place of any reply that is under way. Once the session has closed, the message is only
   * stored. Resolves when its turn is over, also if that failed.
   */
  hear(message: Message): Promise<void> {
    if (this.isInterruptible) this.#stopReplying();
    return this.#inTurn((channel) => {
      const take = (): Promise<unknown> => runTurn(this.#context, this.#call, { message, channel });
      // A label makes it safe to try again.
      return message.label === undefined ? take() : persistently(take);
    });
  }

  /** The person cut in, and playback has stopped. */
  interrupt(heard: Heard): void {
    if (!this.isInterruptible) return;
    this.#stopReplying();
    this.#keepOnly(heard);
  }

  /** The connection is gone. Runs that have started still finish. */
  close(heard?: Heard): void {
    this.#isClosed = true;
    this.#stopWatching();
    this.#stopReplying();
    if (heard) this.#keepOnly(heard);
  }

  #keepOnly(heard: Heard): void {
    for (const line of this.#lines) {
      if (line.number < heard.line || line.heardCharacters !== undefined) continue;
      line.heardCharacters = line.number === heard.line ? heard.characters : 0;
      this.#cut(line);
    }
    this.#context.detach(saveCall(this.#context, this.#call));
  }

  #stopReplying(): void {
    this.#interruption.abort();
    if (!this.#isClosed) this.#interruption = new AbortController();
  }

  #inTurn(work: (channel: TurnChannel) => Promise<unknown>): Promise<void> {
    const { callPage, frame, transfer } = this.#speaker;
    const channel: TurnChannel = {
      signal: this.#interruption.signal,
      emit: (event) => this.#emit(event),
      played: () => this.#speaker.played(),
      withoutInterruptions: (held) => {
        this.#holds++;
        return held().finally(() => this.#holds--);
      },
      callPage: callPage?.bind(this.#speaker),
      frame: frame?.bind(this.#speaker),
      transfer: transfer?.bind(this.#speaker),
    };
    this.#turns++;
    this.#waitingTurns++;
    // After the opening, which takes its place in the call's queue only once the call is active.
    const turn = this.#call.inOrder("connection", async () => {
      this.#waitingTurns--;
      await this.#context.liveCalls.hold(this.#call, () => work(channel));
    });
    const over = turn.catch(ignoreEndedCall).finally(() => {
      this.#turns--;
      this.#hangUpIfEnded();
    });
    this.#context.detach(over);
    return over.catch(() => {});
  }

  #emit(event: TurnEvent): void {
    this.#speaker.emit?.(event);
    if (event.type === "delta") {
      const line = this.#currentLine();
      if (line.heardCharacters === undefined)
        this.#speaker.speak({ line: line.number, text: event.text, interruptible: this.isInterruptible });
    } else if (event.item.type === "message" && event.item.role === "assistant") {
      const line = this.#currentLine();
      line.item = event.item;
      if (line.heardCharacters === undefined) this.#speaker.endLine(line.number);
      else this.#cut(line);
    }
  }

  #currentLine(): Line {
    const last = this.#lines.at(-1);
    if (last && !last.item) return last;
    const line = { number: this.#lineCount++ };
    this.#lines = [...this.#lines.slice(1 - REMEMBERED_LINES), line];
    return line;
  }

  #cut({ item, heardCharacters = Infinity }: Line): void {
    if (item && heardCharacters < item.text.trimEnd().length)
      this.#call.transcript.cutLine(item, heardCharacters);
  }

  /** Waits for the turn, since `on_exit` may still have a line to say. */
  #hangUpIfEnded(): void {
    if (this.#isClosed || this.#turns > 0 || this.#call.status !== "ended") return;
    this.close();
    void this.#speaker.played().then(() => this.#speaker.hangUp());
  }
}

function ignoreEndedCall(error: unknown): void {
  if (!(error instanceof PatchbayError && error.code === "CONFLICT")) throw error;
}
