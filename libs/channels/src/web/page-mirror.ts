import { isShownToPage, readableByPage, type LiveCall } from "@patchbay/calls";
import type { PageSocket } from "./page-socket.ts";

/** Keeps a page's copy of the conversation and of the userdata current, whoever changed them. */
export class PageMirror {
  readonly #socket: PageSocket;
  readonly #call: LiveCall;
  /** A line changes only by being cut, so its length tells its versions apart. */
  readonly #lengths = new Map<string, number>();
  #values: object | undefined;
  #userdataJson: string | undefined;

  constructor(socket: PageSocket, call: LiveCall) {
    this.#socket = socket;
    this.#call = call;
  }

  sendLines(): void {
    for (const line of this.#call.transcript.items) {
      if (!isShownToPage(line) || this.#lengths.get(line.id) === line.text.length) continue;
      this.#lengths.set(line.id, line.text.length);
      this.#socket.send({ type: "line", line });
    }
  }

  /** Sends nothing for a change to a key that the page cannot read. */
  sendUserdata(): void {
    if (this.#values === this.#call.bag.values) return;
    this.#values = this.#call.bag.values;
    const userdata = readableByPage(this.#call);
    const json = JSON.stringify(userdata);
    if (json !== this.#userdataJson) this.#socket.send({ type: "userdata", userdata });
    this.#userdataJson = json;
  }
}
