import type { PageMessage, ServerMessage } from "@patchbay/definitions";
import { Outbox } from "./outbox.ts";

export interface SocketListener {
  onMessage(message: ServerMessage): void;
  onClip(clip: number, audio: ArrayBuffer): void;
  /** It is trying to join again. */
  onDrop(): void;
  onGiveUp(): void;
}

/** A little longer than the server waits, so that the last tries learn how the call ended. */
const RETRY_FOR_MS = 30_000;
const LONGEST_PAUSE_MS = 2000;
/** The server is never this silent, so the network has gone without closing the socket. */
const SILENCE_MS = 15_000;

/** A call's WebSocket, which joins again after a drop. */
export class CallSocket {
  readonly #address: { url: string; token: string };
  readonly #listener: SocketListener;
  readonly #outbox = new Outbox();
  #socket: WebSocket | undefined;
  #isJoined = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #outage: { since: number; tries: number } | undefined;

  constructor(address: { url: string; token: string }, listener: SocketListener) {
    this.#address = address;
    this.#listener = listener;
  }

  open(): void {
    const socket = (this.#socket = new WebSocket(this.#address.url));
    let clip = 0;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify({ type: "join", token: this.#address.token }));
    socket.onclose = () => this.#retry();
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      this.#after(SILENCE_MS, () => this.#retry());
      if (typeof data !== "string") return this.#listener.onClip(clip, data);
      const message = JSON.parse(data) as ServerMessage;
      if (message.type === "clip") clip = message.clip;
      if (message.type === "ack") this.#outbox.release(message.id);
      if (message.type === "joined") {
        this.#isJoined = true;
        this.#outage = undefined;
        for (const frame of this.#outbox.frames) socket.send(frame);
      }
      this.#listener.onMessage(message);
    };
    this.#after(SILENCE_MS, () => this.#retry());
  }

  /** For what means nothing on another connection. */
  send(message: PageMessage): void {
    if (this.#isJoined) this.#socket?.send(JSON.stringify(message));
  }

  /** For the person's words, which outlast a drop. Throws if they cannot be held. */
  say(words: string | ArrayBuffer): void {
    const frames = this.#outbox.add(words);
    if (this.#isJoined) for (const frame of frames) this.#socket?.send(frame);
  }

  close(code?: number): void {
    clearTimeout(this.#timer);
    this.#isJoined = false;
    if (this.#socket)
      Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close(code);
  }

  #retry(): void {
    // A code of our own: this is not the person leaving.
    this.close(4000);
    const outage = (this.#outage ??= { since: Date.now(), tries: 0 });
    if (Date.now() - outage.since > RETRY_FOR_MS) return this.#listener.onGiveUp();
    this.#after(Math.min(100 * 2 ** outage.tries++, LONGEST_PAUSE_MS), () => this.open());
    this.#listener.onDrop();
  }

  #after(ms: number, act: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
