import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";

const WARM_FOR_MS = 120_000;
/** Under the 20 to 60 s that common servers wait for a connection's first request. */
const LONGEST_WAIT_MS = 15_000;
/** A spare that fails or is dropped sooner than this counts as a refusal. */
const SHORTEST_USEFUL_LIFE_MS = 2000;
const MAX_REFUSALS = 3;

/** Keeps one unused connection ready while an origin is expected to be called and has no other. */
export class SpareConnection {
  readonly #dial: () => Promise<Socket>;
  readonly #isNeeded: () => boolean;
  #warmUntil = 0;
  #refusals = 0;
  #lifeMs = LONGEST_WAIT_MS;
  #dialing: Promise<void> | undefined;
  #held: { socket: Socket; detach(): void } | undefined;

  constructor(dial: () => Promise<Socket>, isNeeded: () => boolean) {
    this.#dial = dial;
    this.#isNeeded = isNeeded;
  }

  start(): void {
    if (!this.#isWarm()) this.#refusals = 0;
    this.#warmUntil = Date.now() + WARM_FOR_MS;
    this.replenish();
  }

  extend(): void {
    if (this.#isWarm()) this.#warmUntil = Date.now() + WARM_FOR_MS;
  }

  stop(): void {
    this.#warmUntil = 0;
    this.#detach()?.destroy();
  }

  replenish(): void {
    if (this.#held || this.#dialing || this.#refusals >= MAX_REFUSALS) return;
    if (!this.#isWarm() || !this.#isNeeded()) return;
    this.#dialing = this.#dial().then(
      (socket) => {
        this.#dialing = undefined;
        if (this.#isWarm()) this.#hold(socket);
        else socket.destroy();
      },
      () => {
        this.#dialing = undefined;
        this.#refusals++;
      },
    );
  }

  /** The spare, if there is one or one is about to be ready. */
  async take(): Promise<Socket | undefined> {
    // The turn lets a close that has already arrived be seen before a request is written.
    await (this.#dialing ?? nextTurn());
    const socket = this.#detach();
    if (!socket || socket.destroyed) return undefined;
    this.#refusals = 0;
    return socket.ref();
  }

  #hold(socket: Socket): void {
    const openedAt = Date.now();
    const replace = (): void => {
      this.#detach()?.destroy();
      this.replenish();
    };
    // Anything that arrives unasked, a 408 included, means that the endpoint is done with it.
    const onDropped = (): void => {
      const livedMs = Date.now() - openedAt;
      if (livedMs < SHORTEST_USEFUL_LIFE_MS) this.#refusals++;
      else this.#lifeMs = livedMs * 0.8;
      replace();
    };
    const expiry = setTimeout(replace, this.#lifeMs).unref();
    socket.unref().on("readable", onDropped).on("close", onDropped);
    this.#held = {
      socket,
      detach() {
        clearTimeout(expiry);
        socket.off("readable", onDropped).off("close", onDropped);
      },
    };
  }

  #detach(): Socket | undefined {
    const held = this.#held;
    this.#held = undefined;
    held?.detach();
    return held?.socket;
  }

  #isWarm(): boolean {
    return Date.now() < this.#warmUntil;
  }
}
