import {
  MAX_LLM_RESPONSE_BYTES,
  MAX_RUN_SECONDS,
  type ErrorType,
  type Output,
  type Read,
  type Step,
} from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import type { Scope, Token } from "@patchbay/templating";
import type { SentWrite } from "./http/write-outcome.ts";
import type { OperationError } from "./operation-error.ts";
import type { RunHost } from "./run-host.ts";
import type { RunSecrets } from "./secrets/run-secrets.ts";

export interface BackgroundFailure {
  /** The step's path. */
  background_step: string;
  error: string;
  error_type: ErrorType;
}

/** What the operations of one run share. It is also the scope that their templates read. */
export class RunState implements Scope {
  readonly host: RunHost;
  readonly runSecrets: RunSecrets;
  readonly args: JsonObject;
  readonly vars: JsonObject;
  readonly system_vars: JsonObject;
  readonly tooldata: JsonObject = {};

  readonly startedAt = performance.now();
  readonly steps: Step[] = [];
  readonly outputs: Output[] = [];
  /** The JSON of what the model gets, less the list's brackets. */
  responses = "";
  readonly writes: SentWrite[] = [];
  readonly background: Promise<unknown>[] = [];
  readonly backgroundFailures: BackgroundFailure[] = [];
  /** Explains a later failure, since a redirect is none in itself. */
  redirectNote: string | undefined;
  failure: { error: OperationError; silent: boolean } | undefined;
  ended = false;
  /** The writes that may or may not have acted, as far as the tree has got. */
  readonly uncertainWrites: SentWrite[] = [];
  #gaps: Map<string, Token> | undefined;

  constructor(host: RunHost, runSecrets: RunSecrets, values: Pick<Scope, "args" | "vars" | "system_vars">) {
    this.host = host;
    this.runSecrets = runSecrets;
    this.args = values.args;
    this.vars = values.vars;
    this.system_vars = values.system_vars;
  }

  get userdata(): JsonObject {
    return this.host.bag.read();
  }

  get secrets(): JsonObject {
    return this.runSecrets.values;
  }

  /** Adds to what the model gets, unless that is already longer than it will be cut to. */
  respond(entry: JsonObject): void {
    if (this.responses.length > MAX_LLM_RESPONSE_BYTES) return;
    this.responses +=
      (this.responses === "" ? "" : ",") + JSON.stringify(this.runSecrets.redactor.value(entry));
  }

  /** Remembers that a key of `tooldata` was made of a token with no value, or that it no longer is. */
  noteGap(key: string, token: Token | undefined): void {
    if (token) (this.#gaps ??= new Map()).set(key, token);
    else this.#gaps?.delete(key);
  }

  /** The token whose value one of these reads lacks, though it comes by way of `tooldata`. */
  findGap(reads: Read[]): Token | undefined {
    const read =
      this.#gaps &&
      reads.find(
        ({ root, key, mayBeMissing }) => root === "tooldata" && !mayBeMissing && this.#gaps?.has(key),
      );
    return read && this.#gaps?.get(read.key);
  }

  get remainingMs(): number {
    return this.startedAt + MAX_RUN_SECONDS * 1000 - performance.now();
  }

  /** An operation's own timeout, or less if the run's limit comes first. The background is not part of the run. */
  timeoutMs(operation: { config: { timeout: number }; background_execution: boolean }): number {
    const own = operation.config.timeout * 1000;
    return operation.background_execution ? own : Math.min(own, this.remainingMs);
  }
}

export function millisecondsSince(start: number): number {
  return Math.round((performance.now() - start) * 100) / 100;
}
