import { setTimeout as delay } from "node:timers/promises";
import { MAX_RUN_SECONDS, PatchbayError } from "@patchbay/definitions";
import { IdempotencyRepository, type Database, type IdempotencyClaim } from "@patchbay/persistence";
import type { Vault } from "./vault.ts";

/** Gives the answer to keep, as JSON, and the contact whose erasure also erases it. */
type Act<Answer> = () => Promise<{ answer: Answer; contactKey: string | null }>;

const POLL_MS = 50;
const MAX_WAIT_MS = 2 * MAX_RUN_SECONDS * 1000;

/** Lets a client repeat a `POST` whose answer it never got, with no risk of acting twice. */
export class Idempotency {
  readonly #repository: IdempotencyRepository;
  readonly #vault: Vault;
  /** This server's requests by key. They take turns, so a claim of ours with none under way was abandoned. */
  readonly #underWay = new Map<string, Promise<unknown>>();

  constructor(database: Database, vault: Vault) {
    this.#repository = new IdempotencyRepository(database);
    this.#vault = vault;
  }

  /** Acts for the first request with this key, and gives every repeat the same answer. */
  async once<Answer>(claim: IdempotencyClaim, act: Act<Answer>): Promise<Answer> {
    const { id } = claim;
    const start = (): Promise<Answer> => this.#actOrReplay(claim, act);
    const turn = this.#underWay.get(id)?.then(start, start) ?? start();
    this.#underWay.set(id, turn);
    try {
      return await turn;
    } finally {
      if (this.#underWay.get(id) === turn) this.#underWay.delete(id);
    }
  }

  purgeExpired(): Promise<void> {
    return this.#repository.purgeExpired();
  }

  async #actOrReplay<Answer>(claim: IdempotencyClaim, act: Act<Answer>): Promise<Answer> {
    if (!(await this.#repository.claim(claim))) return this.#replay(claim);
    const { answer, contactKey } = await act();
    await this.#repository.answer(claim.id, this.#vault.seal(JSON.stringify(answer), claim.id), contactKey);
    return answer;
  }

  async #replay<Answer>({ id, requestDigest }: IdempotencyClaim): Promise<Answer> {
    for (const deadline = Date.now() + MAX_WAIT_MS; Date.now() < deadline; await delay(POLL_MS)) {
      const row = await this.#repository.find(id);
      if (!row) throw conflict("The first request with this Idempotency-Key has just expired.");
      if (row.requestDigest !== requestDigest) {
        throw conflict("This Idempotency-Key was used with another body. Use a new key for a new request.");
      }
      if (row.sealedAnswer !== null) return JSON.parse(this.#vault.open(row.sealedAnswer, id)) as Answer;
      if (row.answered) {
        throw conflict(
          "The first request with this Idempotency-Key was handled, but its answer was erased with its contact.",
        );
      }
      if (!row.runningElsewhere) {
        throw conflict(
          "The first request with this Idempotency-Key was cut off, so the outcome is unknown. " +
            "Check whether it took effect before you send it with a new key.",
        );
      }
    }
    throw conflict("The first request with this Idempotency-Key is still running. Try again later.");
  }
}

function conflict(message: string): PatchbayError {
  return new PatchbayError("CONFLICT", message);
}
