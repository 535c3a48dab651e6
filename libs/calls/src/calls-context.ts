import type { Catalog } from "@patchbay/catalog";
import type { Trace } from "@patchbay/definitions";
import { OAuthTokens, type RunHost } from "@patchbay/engine";
import type { NetworkGuard } from "@patchbay/network-guard";
import {
  batch,
  claimRuns,
  oneAtATime,
  writeCalls,
  type CallWrite,
  type ClaimOutcome,
  type Database,
  type Revisions,
  type RunClaim,
} from "@patchbay/persistence";
import { LRUCache } from "lru-cache";
import { LiveCalls } from "./live-calls.ts";
import { RunsInFlight } from "./runs/runs-in-flight.ts";
import { Toolboxes } from "./runs/toolboxes.ts";

/** Hears of each live run as its tree ends. */
export type RunObserver = (trace: Trace, about: { callId: string; toolName: string }) => void;

export interface CallsOptions {
  onRun?: RunObserver | undefined;
  database: Database;
  catalog: Catalog;
  sandbox: RunHost["sandbox"];
  guardFor: (workspaceId: string) => NetworkGuard;
  /** For failures that no request is waiting to hear of. */
  onError: (error: unknown) => void;
}

/** What the functions of this library share on one server. */
export interface CallsContext extends CallsOptions {
  liveCalls: LiveCalls;
  toolboxes: Toolboxes;
  runsInFlight: RunsInFlight;
  claimRun(claim: RunClaim): Promise<ClaimOutcome>;
  writeCall(write: CallWrite): Promise<Revisions | undefined>;
  /** How a workspace's runs reach the outside. */
  outsideOf(workspaceId: string): Required<Pick<RunHost, "send" | "sandbox" | "oauthTokens">>;
  /** Lets work go on after its request, but not after the server. */
  detach(work: Promise<unknown>): void;
  /** Resolves when no run and no detached work is left. */
  drain(): Promise<void>;
}

export function createCallsContext(options: CallsOptions): CallsContext {
  const { database, catalog, sandbox, guardFor, onError } = options;
  const runsInFlight = new RunsInFlight();
  const detached = new Set<Promise<unknown>>();
  const outsides = new LRUCache<string, ReturnType<CallsContext["outsideOf"]>>({
    max: 1000,
    memoMethod: (workspaceId) => ({
      sandbox: { run: (job) => sandbox.run({ ...job, owner: workspaceId }) },
      oauthTokens: new OAuthTokens(),
      send: (request) => guardFor(workspaceId).send(request),
    }),
  });
  // With one connection, a batch that has to wait for the other may as well go on gathering.
  const enqueue = database.embedded ? oneAtATime() : undefined;
  return {
    ...options,
    runsInFlight,
    liveCalls: new LiveCalls(database),
    toolboxes: new Toolboxes(catalog),
    claimRun: batch((claims: RunClaim[]) => claimRuns(database, claims), enqueue),
    writeCall: batch((writes: CallWrite[]) => writeCalls(database, writes), enqueue),
    outsideOf: (workspaceId) => outsides.memo(workspaceId),
    detach(work) {
      const settled: Promise<unknown> = work.catch(onError).finally(() => detached.delete(settled));
      detached.add(settled);
    },
    async drain() {
      const pending = () => [...runsInFlight.all(), ...detached];
      while (pending().length > 0) await Promise.allSettled(pending());
    },
  };
}
