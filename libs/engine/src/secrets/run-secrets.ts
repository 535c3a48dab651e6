import type { Read } from "@patchbay/definitions";
import { toText, type JsonObject, type JsonValue } from "@patchbay/json";
import { LRUCache } from "lru-cache";
import { OperationError } from "../operation-error.ts";
import { Redactor, type Masked } from "./redactor.ts";
import { MIN_MASKED_LENGTH } from "./secret-pattern.ts";
import { assertHostAllowed, type Secrets } from "./secret.ts";

/** A secret inside a value. One that an endpoint echoed may only go back to that endpoint. */
export interface Carried {
  name: string;
  echoedBy?: string | undefined;
}

interface Masks {
  masked: Masked[];
  everywhere: Redactor;
  /** Also masks short values. */
  inRequests: Redactor;
}

const loaded = new WeakMap<Secrets, Masks & { values: JsonObject }>();
// An OAuth token or a Basic pair is the same run after run, and compiling its pattern costs more than a run.
const derived = new LRUCache<string, Masks>({ max: 200, ttl: 3_600_000 });

function toMasks(masked: Masked[]): Masks {
  const everywhere = Redactor.forSecrets(masked);
  const hasShort = masked.some(({ value }) => value.length < MIN_MASKED_LENGTH);
  return {
    masked,
    everywhere,
    inRequests: hasShort ? new Redactor(masked.map(({ name, value }) => ({ name, value }))) : everywhere,
  };
}

/** One run's secrets: what to mask, and where each may go. */
export class RunSecrets {
  readonly values: JsonObject;
  readonly #secrets: Secrets;
  #masks: Masks;
  #inTooldata: Map<string, Carried[]> | undefined;

  constructor(secrets: Secrets) {
    let known = loaded.get(secrets);
    if (!known) {
      const masked = Array.from(secrets, ([name, { value }]) => ({ name, value }));
      known = {
        ...toMasks(masked),
        values: Object.fromEntries(masked.map(({ name, value }) => [name, value])),
      };
      loaded.set(secrets, known);
    }
    this.#secrets = secrets;
    this.#masks = known;
    this.values = known.values;
  }

  get redactor(): Redactor {
    return this.#masks.everywhere;
  }

  get requestRedactor(): Redactor {
    return this.#masks.inRequests;
  }

  /** Masks a value that the run came by, such as a token, from now on. */
  mask(name: string, value: JsonValue): void {
    const fresh = leavesOf(value)
      .filter((leaf) => !this.#masks.masked.some((known) => known.value === leaf))
      .map((leaf) => ({ name, value: leaf, wholeWord: leaf.length < MIN_MASKED_LENGTH }));
    if (fresh.length === 0) return;
    const masked = [...this.#masks.masked, ...fresh];
    const key = JSON.stringify(masked);
    this.#masks = derived.get(key) ?? toMasks(masked);
    derived.set(key, this.#masks);
  }

  /** The secrets that these reads put into a request. */
  carriedBy(reads: Read[]): Carried[] {
    const carried: Carried[] = [];
    for (const { root, key } of reads) {
      if (root === "secrets") carried.push({ name: key });
      else if (root === "tooldata") carried.push(...(this.#inTooldata?.get(key) ?? []));
    }
    return carried;
  }

  /** The workspace's secrets that show in a value. */
  foundIn(value: JsonValue, echoedBy?: string): Carried[] {
    const names = this.redactor.find(toText(value));
    return names.filter((name) => this.#secrets.has(name)).map((name) => ({ name, echoedBy }));
  }

  noteInTooldata(key: string, carried: Carried[]): void {
    if (carried.length === 0) this.#inTooldata?.delete(key);
    else
      (this.#inTooldata ??= new Map()).set(key, [
        ...new Map(carried.map((one) => [`${one.name} ${one.echoedBy}`, one])).values(),
      ]);
  }

  assertMayGo(carried: Carried[], to: { origin: string; hostname: string }): void {
    for (const { name, echoedBy } of carried) {
      const secret = this.#secrets.get(name);
      if (!secret) continue;
      assertHostAllowed(name, secret, to.hostname);
      if (echoedBy === undefined || echoedBy === to.origin || secret.allowedHosts.length > 0) continue;
      throw new OperationError(
        "tool_auth",
        `secret '${name}' was echoed by ${echoedBy} and may not be passed on to ${to.origin}`,
        {
          hint: "If it belongs there too, list both hosts in the secret's allowed_hosts.",
        },
      );
    }
  }
}

function leavesOf(value: JsonValue): string[] {
  if (value === null || typeof value === "boolean") return [];
  return typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [String(value)];
}
