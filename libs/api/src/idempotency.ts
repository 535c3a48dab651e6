import { setTimeout as delay } from "node:timers/promises";
import { digestOf } from "@patchbay/calls";
import type { Principal, Vault } from "@patchbay/catalog";
import { contactKeySchema, MAX_RUN_SECONDS, PatchbayError } from "@patchbay/definitions";
import { getMember, type JsonValue } from "@patchbay/json";
import { IdempotencyRepository, type Database } from "@patchbay/persistence";
import { ApiError, toApiError, type ErrorBody } from "./api-error.ts";

/** The contact whose erasure also erases the stored answer. By default, the answer's or input's `contact_key`. */
export interface AnswerOwner {
  contactKey?: string | null;
}

export interface IdempotentRequest {
  principal: Principal;
  /** The route and the key. */
  scope: JsonValue;
  input: JsonValue;
  owner: AnswerOwner;
}

type Answer = { data: unknown } | { error: ErrorBody };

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

  /** Acts for the first request with this key, and gives every repeat the same answer or error. */
  async once(request: IdempotentRequest, act: () => Promise<unknown>): Promise<unknown> {
    const id = digest([request.principal.credentialId, request.scope]);
    const start = (): Promise<unknown> => this.#actOrReplay(id, request, act);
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

  async #actOrReplay(id: string, request: IdempotentRequest, act: () => Promise<unknown>): Promise<unknown> {
    const { principal, input, owner } = request;
    // Salted with the key, which is not stored, so that guesses at a body cannot be checked against the row.
    const requestDigest = digest([request.scope, input]);
    const claim = { id, workspaceId: principal.workspaceId, requestDigest, contactKey: contactKeyIn(input) };
    if (!(await this.#repository.claim(claim))) return this.#replay(id, requestDigest);

    const store = (answer: Answer, contactKey: string | null = null): Promise<void> =>
      this.#repository.answer(
        id,
        this.#vault.seal(JSON.stringify(answer), id),
        owner.contactKey ?? contactKey,
      );
    const data = await act().catch(async (error: unknown) => {
      await store({ error: toApiError(error).body });
      throw error;
    });
    await store({ data }, contactKeyIn(data as JsonValue));
    return data;
  }

  async #replay(id: string, requestDigest: string): Promise<unknown> {
    for (const deadline = Date.now() + MAX_WAIT_MS; Date.now() < deadline; await delay(POLL_MS)) {
      const row = await this.#repository.find(id);
      if (!row) throw conflict("The first request with this Idempotency-Key has just expired.");
      if (row.requestDigest !== requestDigest) {
        throw conflict("This Idempotency-Key was used with another body. Use a new key for a new request.");
      }
      if (row.sealedAnswer !== null) {
        const answer = JSON.parse(this.#vault.open(row.sealedAnswer, id)) as Answer;
        if ("error" in answer) throw new ApiError(answer.error);
        return answer.data;
      }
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

function digest(value: JsonValue): string {
  return digestOf(value, "base64url");
}

function contactKeyIn(value: JsonValue): string | null {
  const contactKey =
    getMember(value, "contact_key") ?? getMember(getMember(value, "system_vars"), "contact_key");
  return contactKey === undefined ? null : (contactKeySchema.safeParse(contactKey).data ?? null);
}

function conflict(message: string): PatchbayError {
  return new PatchbayError("CONFLICT", message);
}
