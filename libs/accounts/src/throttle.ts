import { hash } from "node:crypto";
import { PatchbayError } from "@patchbay/definitions";
import { clearAttempts, countAttempt, type Database } from "@patchbay/persistence";

const WINDOW_SECONDS = 15 * 60;
const TRIES_FROM_ONE_ADDRESS = 10;
/** Higher, so that a stranger at one address cannot lock a person out everywhere. */
const TRIES_FROM_ALL_ADDRESSES = 50;
const MAX_WAITING = 20;

/** Limits guesses at a password, and the processor time that strangers can take from live calls. */
export class Throttle {
  readonly #database: Database;
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Runs `check`, which throws for a wrong password. An email with no account is counted like any other. */
  attempt<Result>(
    { email, address }: { email: string; address: string },
    check: () => Promise<Result>,
  ): Promise<Result> {
    return this.enqueue(async () => {
      await this.#count(hash("sha256", email) + hash("sha256", address), TRIES_FROM_ONE_ADDRESS);
      await this.#count(hash("sha256", email), TRIES_FROM_ALL_ADDRESSES);
      const result = await check();
      await this.forgive(email);
      return result;
    });
  }

  forgive(email: string): Promise<void> {
    return clearAttempts(this.#database, hash("sha256", email));
  }

  /** One hash at a time: each holds a core, and one of the threads that also look up host names. */
  async enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#waiting >= MAX_WAITING)
      throw new PatchbayError("TOO_MANY_REQUESTS", "Too many people are signing in. Try again in a moment.");
    this.#waiting++;
    const turn = this.#last.then(work).finally(() => this.#waiting--);
    this.#last = turn.catch(() => {});
    return turn;
  }

  async #count(id: string, limit: number): Promise<void> {
    const { count, secondsLeft } = await countAttempt(this.#database, id, WINDOW_SECONDS);
    if (count <= limit) return;
    throw new PatchbayError(
      "TOO_MANY_REQUESTS",
      `Too many wrong passwords. Try again in ${Math.ceil(secondsLeft / 60)} min.`,
    );
  }
}
