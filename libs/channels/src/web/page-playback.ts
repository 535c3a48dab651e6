import type { Heard } from "../voice/voice-session.ts";
import { firstSentenceLength } from "./first-sentence-length.ts";
import type { PageSocket } from "./page-socket.ts";

/** Resolves with nothing if the speech failed. */
export type Synthesize = (text: string, signal: AbortSignal) => Promise<Uint8Array | undefined>;

interface Clip {
  number: number;
  line: number;
  /** Where in its line it starts. */
  offset: number;
  text: string;
  interruptible: boolean;
  synthesize: Synthesize;
  isSent?: true;
}

type Piece = Pick<Clip, "line" | "text" | "interruptible" | "synthesize">;

/** Far slower than speech. A page that never reports a clip as played must not hold up the call. */
const PATIENCE = { ms: 5000, msPerCharacter: 200 };

/** Turns lines into clips, a sentence each, and follows how far the page has played them. */
export class PagePlayback {
  readonly #socket: PageSocket;
  /** Not yet heard, in order. */
  #clips: Clip[] = [];
  /** The end of the current line, short of a sentence. */
  #rest: Omit<Clip, "number"> | undefined;
  #clipCount = 0;
  #synthesis = { queue: Promise.resolve(), controller: new AbortController() };
  #waiting: (() => void)[] = [];
  #overdue: NodeJS.Timeout | undefined;

  constructor(socket: PageSocket) {
    this.#socket = socket;
  }

  get isInterruptible(): boolean {
    return this.#clips.every(({ interruptible }) => interruptible);
  }

  add(piece: Piece): void {
    const earlier = this.#rest?.line === piece.line ? this.#rest : { offset: 0, text: "" };
    const rest = { ...piece, offset: earlier.offset, text: earlier.text + piece.text };
    for (let length; (length = firstSentenceLength(rest.text)) > 0;) {
      this.#enqueue({ ...rest, text: rest.text.slice(0, length) });
      rest.text = rest.text.slice(length);
      rest.offset += length;
    }
    this.#rest = rest;
  }

  endLine(): void {
    if (this.#rest) this.#enqueue(this.#rest);
    this.#rest = undefined;
  }

  notePlayed(clip: number): void {
    this.#keep(({ number, isSent }) => number > clip || !isSent);
  }

  played(): Promise<void> {
    return this.#clips.length === 0
      ? Promise.resolve()
      : new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** Silences the page. Returns how far the person had heard, in whole words, unless they had heard it all. */
  stop({ clip, progress = 0 }: { clip?: number | undefined; progress?: number } = {}): Heard | undefined {
    if (clip !== undefined) this.notePlayed(clip - 1);
    const [playing] = this.#clips;
    const next = playing ?? this.#rest;
    if (!next) return undefined;
    const reached = playing?.isSent && playing.number === clip ? Math.round(next.text.length * progress) : 0;
    const words = next.text.includes(" ") ? Math.max(0, `${next.text} `.lastIndexOf(" ", reached)) : reached;
    this.#synthesis.controller.abort();
    this.#synthesis = { queue: Promise.resolve(), controller: new AbortController() };
    this.#rest = undefined;
    this.#keep(() => false);
    this.#socket.send({ type: "clear" });
    return { line: next.line, characters: next.offset + words };
  }

  #enqueue(sentence: Omit<Clip, "number">): void {
    if (!/[\p{L}\p{N}]/u.test(sentence.text)) return;
    const clip: Clip = { ...sentence, number: this.#clipCount++ };
    const { queue, controller } = this.#synthesis;
    this.#clips.push(clip);
    // One at a time keeps the order, and still runs ahead of the playing.
    this.#synthesis.queue = queue.then(() => this.#send(clip, controller.signal));
  }

  async #send(clip: Clip, signal: AbortSignal): Promise<void> {
    const audio = signal.aborted ? undefined : await clip.synthesize(clip.text.trim(), signal);
    if (signal.aborted) return;
    if (!audio) return this.#keep((other) => other !== clip);
    clip.isSent = true;
    this.#socket.send({ type: "clip", clip: clip.number }, audio);
    if (clip === this.#clips[0]) this.#watchFirst();
  }

  #keep(isUnheard: (clip: Clip) => boolean): void {
    const [first] = this.#clips;
    this.#clips = this.#clips.filter(isUnheard);
    if (this.#clips[0] !== first) this.#watchFirst();
    if (this.#clips.length === 0) for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #watchFirst(): void {
    clearTimeout(this.#overdue);
    const [first] = this.#clips;
    if (!first?.isSent) return;
    this.#overdue = setTimeout(
      () => this.notePlayed(first.number),
      PATIENCE.ms + first.text.length * PATIENCE.msPerCharacter,
    );
  }
}
