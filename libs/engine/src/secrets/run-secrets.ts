import type { Read } from "@patchbay/definitions";
import { toText, type JsonObject, type JsonValue } from "@patchbay/json";
import { LRUCache } from "lru-cache";
import { OperationError } from "../operation-error.ts";
import { MaskSet, type Masked } from "./mask-set.ts";
import { Redactor } from "./redactor.ts";
import { assertHostAllowed, type Secrets } from "./secret.ts";
import { isWholeWord, type Use } from "./short-values.ts";
import { findTokenFields, mayHaveTokenFields } from "./token-fields.ts";

/** A secret inside a value. One that an endpoint echoed may only go back to that endpoint. */
export interface Carried {
  name: string;
  echoedBy?: string | undefined;
}

interface Loaded {
  values: JsonObject;
  masks: MaskSet;
  redactors: Redactors;
  /** The secrets that a URL parser would change if they were in a host. */
  withCapitals: { name: string; lowerCase: string }[];
}

type Redactors = Partial<Record<Use, Redactor>>;

const loaded = new WeakMap<Secrets, Loaded>();
// An OAuth token or a Basic pair is the same run after run, so its index is shared.
const shared = new LRUCache<string, MaskSet>({ max: 200, ttl: 3_600_000 });
const MAX_SHARED_SETS = 3;
const MAX_SHARED_LENGTH = 4096;

function load(secrets: Secrets): Loaded {
  const all = Array.from(secrets, ([name, { value }]) => ({ name, value }));
  return {
    values: Object.fromEntries(all.map(({ name, value }) => [name, value])),
    masks: MaskSet.ofSecrets(all),
    redactors: {},
    withCapitals: all
      .filter(({ value }) => /^[\w.-]+$/.test(value) && /[A-Z]/.test(value))
      .map(({ name, value }) => ({ name, lowerCase: value.toLowerCase() })),
  };
}

/** One run's secrets: what to mask, and where each may go. */
export class RunSecrets {
  readonly values: JsonObject;
  readonly #secrets: Secrets;
  readonly #loaded: Loaded;
  /** The secrets' set, then the shared ones. */
  readonly #sets: MaskSet[];
  /** The other values that this run came by. */
  #own: MaskSet | undefined;
  #redactors: Redactors;
  #inTooldata: Map<string, Carried[]> | undefined;

  constructor(secrets: Secrets) {
    let known = loaded.get(secrets);
    if (!known) loaded.set(secrets, (known = load(secrets)));
    this.#secrets = secrets;
    this.#loaded = known;
    this.#sets = [known.masks];
    this.#redactors = known.redactors;
    this.values = known.values;
  }

  /** For what a trace or the model shows. */
  get redactor(): Redactor {
    return this.redactorFor("shown");
  }

  get requestRedactor(): Redactor {
    return this.redactorFor("request");
  }

  redactorFor(use: Use): Redactor {
    return (this.#redactors[use] ??= new Redactor(this.#own ? [...this.#sets, this.#own] : this.#sets, use));
  }

  /** Masks a value that the run came by, such as an OAuth token, like a secret from now on. */
  mask(name: string, value: JsonValue): void {
    if (value === null || typeof value === "boolean") return;
    if (typeof value === "object") for (const member of Object.values(value)) this.mask(name, member);
    else if (this.#sets.length > MAX_SHARED_SETS || String(value).length > MAX_SHARED_LENGTH)
      this.#add({ name, value: String(value), kind: "sensitive" });
    else this.#addShared({ name, value: String(value), kind: "sensitive" });
  }

  /** Hides the values of fields such as `access_token` from now on. */
  hideTokensIn(value: JsonValue | undefined): void {
    findTokenFields(value, (field, token) => {
      // A replay's answers hold masks, and each must stay the one that it is.
      const name = /^\[redacted:([^\]]+)\]$/.exec(token)?.[1] ?? field;
      this.#add({ name, value: token, kind: "token" });
    });
  }

  /** To be called as an answer arrives, before anything shows it. */
  noteAnswer({
    headers,
    text,
    json,
  }: {
    headers: Record<string, string>;
    text: string;
    json: JsonValue | Error;
  }): void {
    this.hideTokensIn(headers.location);
    if (mayHaveTokenFields(text)) this.hideTokensIn(json instanceof Error ? text : json);
    if (typeof json === "object" && json !== null) this.redactor.preview(json, text);
  }

  #addShared(masked: Masked): void {
    const key = `${masked.name} ${masked.value}`;
    let set = shared.get(key);
    if (!set) {
      (set = new MaskSet()).add(masked);
      shared.set(key, set);
    }
    if (!this.#sets.includes(set)) this.#sets.push(set);
    this.#redactors = {};
  }

  #add(masked: Masked): void {
    (this.#own ??= new MaskSet()).add(masked);
    this.#redactors = {};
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
    const names = this.redactorFor("data").find(toText(value));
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
    this.#maskInHost(to.hostname);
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

  /** Masking is exact in letter case, but errors and echoes name a host in lower case. */
  #maskInHost(hostname: string): void {
    for (const { name, lowerCase } of this.#loaded.withCapitals) {
      const start = hostname.indexOf(lowerCase);
      if (start === -1 || !isWholeWord(hostname, start, start + lowerCase.length)) continue;
      const shownAs = hostname.replace(lowerCase, `[redacted:${name}]`);
      this.#add({ name, value: hostname, kind: "sensitive", shownAs });
    }
  }
}
