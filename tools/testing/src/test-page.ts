import { once } from "node:events";
import type { PageMessage, ServerMessage } from "@patchbay/definitions";
import { WebSocket } from "ws";
import { fakeUtterance, wordsIn } from "./start-speech.ts";

/** A `clip` is recorded once its audio has come, with the words that the speech stand-in put in it. */
export type Received =
  Exclude<ServerMessage, { type: "clip" }> | { type: "clip"; clip: number; words: string };

/** A page's end of a web call's socket, driven message by message. */
export class TestPage {
  readonly received: Received[] = [];
  readonly socket: WebSocket;
  readonly closed: Promise<unknown>;
  readonly #taken = new Set<Received>();

  constructor({ url, token }: { url: string; token: string }) {
    let clip = 0;
    this.socket = new WebSocket(url);
    this.closed = once(this.socket, "close");
    this.socket.on("open", () => this.send({ type: "join", token }));
    this.socket.on("message", (data: Buffer, isBinary) => {
      const message = isBinary ? undefined : (JSON.parse(data.toString()) as ServerMessage);
      if (message?.type === "clip") clip = message.clip;
      else this.received.push(message ?? { type: "clip", clip, words: wordsIn(data) });
    });
  }

  static async join(address: { url: string; token: string }): Promise<TestPage> {
    const page = new TestPage(address);
    await page.next("joined");
    return page;
  }

  send(message: PageMessage): void {
    this.socket.send(JSON.stringify(message));
  }

  speak(words: string): void {
    this.socket.send(fakeUtterance(words));
  }

  /** The oldest message of this type that no earlier call returned, waiting for it if need be. */
  async next<Type extends Received["type"]>(type: Type): Promise<Extract<Received, { type: Type }>> {
    for (;;) {
      const message = this.received.find(
        (candidate) => candidate.type === type && !this.#taken.has(candidate),
      );
      if (message) {
        this.#taken.add(message);
        return message as Extract<Received, { type: Type }>;
      }
      await once(this.socket, "message");
    }
  }

  /** Plays the next clip to its end, and returns its words. */
  async listen(): Promise<string> {
    const { clip, words } = await this.next("clip");
    this.send({ type: "played", clip });
    return words;
  }

  /** Waits until the agent has finished a line with this text. */
  async read(text: string): Promise<void> {
    while ((await this.next("line")).line.text !== text);
  }

  /** Resolves once the server has taken in all that was sent. */
  async settle(): Promise<void> {
    this.socket.ping();
    await once(this.socket, "pong");
  }
}
