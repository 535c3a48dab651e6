import type { PageMessage } from "@patchbay/definitions";
import { randomKey } from "../http/transport.ts";

type Frame = string | ArrayBuffer;

/** As many as the server takes in a minute, and as large. */
const MAX_HELD = 60;
const MAX_BYTES = 1024 * 1024;

/** The person's words, held until the server has acknowledged them: a socket does not tell what it has lost. */
export class Outbox {
  readonly #held = new Map<string, Frame[]>();

  /** All that waits, in the order in which it was said. */
  get frames(): Frame[] {
    return [...this.#held.values()].flat();
  }

  /** Returns what to send for these words. Throws if it cannot hold them. */
  add(words: string | ArrayBuffer): Frame[] {
    const frame = typeof words === "string" ? toFrame({ type: "text", text: words }) : words;
    if ((typeof frame === "string" ? new Blob([frame]).size : frame.byteLength) > MAX_BYTES)
      throw new Error("The message was not sent: it exceeds the limit of 1 MiB.");
    if (this.#held.size >= MAX_HELD)
      throw new Error(`The message was not sent: ${MAX_HELD} earlier ones are still waiting for the server.`);
    // Random, since a reloaded page knows nothing of the ids that it used before.
    const id = randomKey();
    const frames = [toFrame({ type: "label", id }), frame];
    this.#held.set(id, frames);
    return frames;
  }

  release(id: string): void {
    this.#held.delete(id);
  }
}

function toFrame(message: PageMessage): string {
  return JSON.stringify(message);
}
