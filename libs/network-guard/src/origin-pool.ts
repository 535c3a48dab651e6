import type { Socket } from "node:net";
import { Client } from "undici";
import type { Dialer } from "./dialer.ts";
import { SpareConnection } from "./spare-connection.ts";

const CLIENT_OPTIONS = {
  pipelining: 1,
  // Idle connections are dropped a second before the time that the endpoint announces, or else just
  // under the shortest common default, 5 s. A request that met a closing connection would be lost.
  keepAliveTimeout: 4000,
  keepAliveTimeoutThreshold: 1000,
  keepAliveMaxTimeout: 60_000,
  headersTimeout: 0,
  bodyTimeout: 0,
  maxHeaderSize: 64 * 1024,
} satisfies Client.Options;

/**
 * The connections to one origin, each lent to one exchange at a time. undici's `Pool` counts a
 * connection as busy until the next turn of the event loop, so a tool's second request would pay for
 * a second handshake; nor can it withdraw a request that is still waiting to connect.
 */
export class OriginPool {
  readonly #origin: URL;
  readonly #dialer: Dialer;
  readonly #idle: Client[] = [];
  #spare: SpareConnection | undefined;
  #connections = 0;
  #retired = false;

  constructor(origin: URL, dialer: Dialer) {
    this.#origin = origin;
    this.#dialer = dialer;
  }

  /** The caller either releases the client after a complete answer, or destroys it. */
  borrow(): Client {
    this.#spare?.extend();
    return this.#idle.pop() ?? this.#createClient();
  }

  release(client: Client): void {
    if (this.#retired) void client.destroy();
    else this.#idle.push(client);
  }

  warm(): void {
    this.#spare ??= new SpareConnection(
      () => this.#dialer.dial(this.#origin),
      () => this.#connections === 0 && !this.#retired,
    );
    this.#spare.start();
  }

  /** Closes what is idle, and lets exchanges under way finish. */
  retire(): void {
    this.#retired = true;
    this.#spare?.stop();
    for (const client of this.#idle.splice(0)) void client.destroy();
  }

  #createClient(): Client {
    const client = new Client(this.#origin, {
      ...CLIENT_OPTIONS,
      connect: (_target, callback) => {
        this.#connect().then(
          (socket) => callback(null, socket),
          (error: Error) => callback(error, null),
        );
      },
    });
    return client.on("disconnect", () => {
      const index = this.#idle.indexOf(client);
      if (index !== -1) this.#idle.splice(index, 1);
    });
  }

  async #connect(): Promise<Socket> {
    this.#connections++;
    try {
      const socket = (await this.#spare?.take()) ?? (await this.#dialer.dial(this.#origin));
      return socket.once("close", () => this.#connectionEnded());
    } catch (error) {
      this.#connectionEnded();
      throw error;
    }
  }

  #connectionEnded(): void {
    this.#connections--;
    this.#spare?.replenish();
  }
}
