import type { Line, WebCallState } from "./web-call-types.ts";

export const IDLE_STATE: WebCallState = {
  status: "idle",
  lines: [],
  draft: "",
  userdata: {},
  agentHears: false,
  agentSpeaking: false,
  userSpeaking: false,
  microphone: false,
  video: null,
  error: null,
  endReason: null,
};

/** A call's state, and those who follow it. */
export class CallStore {
  state = IDLE_STATE;
  readonly #listeners = new Set<(state: WebCallState) => void>();

  subscribe(listener: (state: WebCallState) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  update(changes: Partial<WebCallState>): void {
    if (Object.entries(changes).every(([name, value]) => this.state[name as keyof WebCallState] === value))
      return;
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener(this.state);
  }

  report(error: unknown): void {
    this.update({ error: error instanceof Error ? error : new Error(String(error)) });
  }

  putLine(line: Line): void {
    const { lines, draft } = this.state;
    // An interruption can take back a whole line.
    if (line.text === "") this.update({ lines: lines.filter(({ id }) => id !== line.id), draft: "" });
    else if (lines.some(({ id }) => id === line.id))
      this.update({ lines: lines.map((known) => (known.id === line.id ? line : known)) });
    else this.update({ lines: [...lines, line], draft: line.role === "assistant" ? "" : draft });
  }
}
