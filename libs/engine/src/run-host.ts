import type { Output } from "@patchbay/definitions";
import type { JsonObject, JsonValue } from "@patchbay/json";
import type { GuardedRequest, GuardedResponse } from "@patchbay/network-guard";
import type { Sandbox } from "@patchbay/sandbox";
import type { OAuthTokens } from "./http/oauth-tokens.ts";
import type { OutgoingRequest } from "./http/outgoing-request.ts";
import type { SentWrite } from "./http/write-outcome.ts";
import type { MockedWorld } from "./mocked-world.ts";

/** All that a run knows of the world. A live run, a test run and a replay differ only in their host. */
export interface RunHost {
  send(request: GuardedRequest, stepPath: string): Promise<GuardedResponse>;
  /**
   * Carries out an output and gives its answer, if it has one. Throwing an `OperationError` fails the
   * operation. A host without this simulates outputs.
   */
  perform?: (output: Output) => Promise<JsonValue | undefined> | undefined;
  /**
   * Is asked before each write is sent. Rejecting keeps it back and fails the run. `sent` gets its outcome
   * once that is known.
   */
  approveWrite?: ((request: OutgoingRequest, sent: SentWrite) => Promise<void>) | undefined;
  bag: RunBag;
  sandbox: Pick<Sandbox, "run">;
  /** The workspace's tokens. */
  oauthTokens?: OAuthTokens;
  /** Set for a run with mocks, which fetches no token and waits for nothing. */
  mocked?: MockedWorld;
}

export interface RunBag {
  /** A snapshot: later writes do not change it. */
  read(): JsonObject;
  /**
   * Writes all of the keys, or throws a `PatchbayError` and writes none. Those among `defaultKeys` only stand in
   * for a value that was not found.
   */
  write(values: JsonObject, defaultKeys?: string[]): void;
}
