import { Duplex } from "node:stream";
import type { MessagePort } from "node:worker_threads";

/** What `pg` needs of a socket, over a message channel to the worker. Nothing outside the process can connect. */
export class WorkerSocket extends Duplex {
  readonly #open: () => Promise<MessagePort>;
  #port: MessagePort | undefined;

  constructor(open: () => Promise<MessagePort>) {
    super();
    this.#open = open;
  }

  connect(): void {
    this.#open().then(
      (port) => {
        if (this.destroyed) return port.close();
        this.#port = port;
        port.on("message", (bytes: Uint8Array) => this.push(bytes));
        port.on("close", () => this.destroy());
        this.emit("connect");
      },
      (error: Error) => this.destroy(error),
    );
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}

  override _read(): void {}

  /** `pg` corks the messages of one statement, so the worker gets them whole and together. */
  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    // Not `Buffer.concat`, whose result may share its memory, which then cannot be transferred.
    const bytes = new Uint8Array(chunks.reduce((size, { chunk }) => size + chunk.length, 0));
    let offset = 0;
    for (const { chunk } of chunks) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    this.#port?.postMessage(bytes, [bytes.buffer]);
    done();
  }

  override _final(done: () => void): void {
    this.#port?.close();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#port?.close();
    done(error);
  }
}
