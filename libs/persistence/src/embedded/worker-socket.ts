import { Duplex } from "node:stream";
import { MessageChannel, type MessagePort } from "node:worker_threads";

/** What `pg` needs of a socket, over a message channel to the worker. Nothing outside the process can connect. */
export class WorkerSocket extends Duplex {
  readonly #channel = new MessageChannel();
  readonly #attach: (port: MessagePort) => Promise<void>;

  constructor(attach: (port: MessagePort) => Promise<void>) {
    super();
    this.#attach = attach;
    this.#channel.port1.on("message", (bytes: Uint8Array) => this.push(bytes));
    this.#channel.port1.on("close", () => this.destroy());
  }

  connect(): void {
    this.#attach(this.#channel.port2).then(
      () => this.emit("connect"),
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
    this.#channel.port1.postMessage(bytes, [bytes.buffer]);
    done();
  }

  override _final(done: () => void): void {
    this.#channel.port1.close();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#channel.port1.close();
    done(error);
  }
}
