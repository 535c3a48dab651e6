import type { Heard } from "../voice/voice-session.ts";

/** About 165 words a minute. */
const MS_PER_CHARACTER = 62;
/** From our text to its first sound. */
const LEAD_MS = 400;
const REMEMBERED_LINES = 20;

/** What the caller has heard. The carrier documents no event for the end of playback, so its time is estimated. */
export class RelayPlayback {
  #lines: { line: number; text: string }[] = [];
  #endsAt = 0;
  readonly #waiting = new Set<() => void>();

  add(line: number, text: string): void {
    const last = this.#lines.at(-1);
    if (last?.line === line) last.text += text;
    else this.#lines = [...this.#lines.slice(1 - REMEMBERED_LINES), { line, text }];
    this.#endsAt = Math.max(this.#endsAt, performance.now() + LEAD_MS) + text.length * MS_PER_CHARACTER;
  }

  played(): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(finish);
        resolve();
      };
      const timer = setTimeout(finish, Math.max(0, this.#endsAt - performance.now()));
      this.#waiting.add(finish);
    });
  }

  /** Nothing is playing any more: the caller has spoken, or is gone. */
  stop(): void {
    this.#lines = [];
    this.#endsAt = 0;
    for (const finish of this.#waiting) finish();
  }

  /** Finds the carrier's quote of what was played. It may span lines, and differ in spacing and punctuation. */
  locate(quote: string, playedMs: number): Heard | undefined {
    const places = this.#lines.flatMap(({ line, text }) =>
      Array.from(text.matchAll(/[\p{L}\p{N}][^\p{L}\p{N}\s]*/gu), (match) => ({
        line,
        characters: match.index + match[0].length,
        letter: letterOf(match[0]),
      })),
    );
    const wanted = Array.from(quote.matchAll(/[\p{L}\p{N}]/gu), ([letter]) => letterOf(letter)).join("");
    const at =
      wanted === ""
        ? -1
        : places
            .map(({ letter }) => letter)
            .join("")
            .indexOf(wanted);
    const heardLetters = at === -1 ? Math.floor(playedMs / MS_PER_CHARACTER) : at + wanted.length;
    const [first] = this.#lines;
    return (
      places[Math.min(heardLetters, places.length) - 1] ?? (first && { line: first.line, characters: 0 })
    );
  }
}

/** One code unit for each letter, so that an index into the letters is an index into the places. */
function letterOf(text: string): string {
  return text.toLowerCase().charAt(0);
}
