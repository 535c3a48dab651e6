import { PatchbayError } from "@patchbay/definitions";

/** The procedures under way. Connections cannot tell: a procedure goes on when its client has left. */
export class InFlight {
  #count = 0;
  #draining = false;
  #onIdle: (() => void) | undefined;

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#draining) {
      throw new PatchbayError(
        "SERVICE_UNAVAILABLE",
        "The server is shutting down and did nothing. Try again.",
      );
    }
    this.#count++;
    try {
      return await work();
    } finally {
      if (--this.#count === 0) this.#onIdle?.();
    }
  }

  /** Refuses new work, and waits for the rest. */
  async drain(): Promise<void> {
    this.#draining = true;
    if (this.#count > 0) await new Promise<void>((resolve) => (this.#onIdle = resolve));
  }
}
