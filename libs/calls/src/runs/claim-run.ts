import { PatchbayError } from "@patchbay/definitions";
import {
  findRunByToolCall,
  persistently,
  findCutOffRuns,
  unclaimRun,
  type ClaimOutcome,
  type RunClaim,
  type StoredRun,
} from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { callEndedError, type LiveCall } from "../live-call.ts";
import { reportCutOffRun } from "./report-cut-off-runs.ts";

/** Another agent took over between picking the tool and claiming the run. Nothing ran. */
export class AgentChangedError extends PatchbayError {
  constructor() {
    super("CONFLICT", "Another agent took over the call.");
  }
}

export type Claim =
  /** The `toolCallId` is this run's already. */
  | { first: StoredRun }
  /** The run is ours. If an equal run is still going, it only has to wait for that. */
  | { first?: undefined; equalRunId: string | undefined; secretsRevision: number };

export interface WantedRun extends Omit<RunClaim, "runningDigest" | "revision"> {
  /** If the tool reads userdata: the digest with what it would read now. */
  digestWithUserdata: (() => string) | undefined;
}

/** Records a run before it sends anything, and brings this server's copy of the call up to date. */
export async function claimRun(context: CallsContext, call: LiveCall, run: WantedRun): Promise<Claim> {
  const { database } = context;
  let equalRunId: string | undefined;
  for (let tried: string | undefined; ;) {
    const joins = run.trigger === "tool_call" && equalRunId === undefined;
    const runningDigest = joins ? (run.digestWithUserdata?.() ?? run.digest) : run.id;
    // Another server may have changed what the digest was made of. One that came out the same after catching up is good.
    const mayBeStale =
      joins && run.digestWithUserdata !== undefined && !database.embedded && runningDigest !== tried;
    const revision = mayBeStale ? call.revision : undefined;
    const outcome = await tryClaim(context, call, {
      runningDigest,
      revision,
      ...run,
      mayAct: run.mayAct && equalRunId === undefined,
    });
    if (outcome.claimed) return { equalRunId, secretsRevision: outcome.secretsRevision };

    const first = await findRunByToolCall(database, call.id, run.toolCallId);
    if (first) return { first };
    if (call.status === "ended" || (!call.isOpen && run.trigger === "tool_call")) throw callEndedError();
    if (!outcome.sameAgent) throw new AgentChangedError();
    tried = runningDigest;
    if (outcome.revision > (revision ?? Infinity)) continue;
    equalRunId = outcome.equalRunId ?? undefined;
    if (equalRunId !== undefined) continue;
    for (const cutOff of await findCutOffRuns(database, { callId: call.id, runningDigest }))
      await reportCutOffRun(context, cutOff);
  }
}

async function tryClaim(context: CallsContext, call: LiveCall, claim: RunClaim): Promise<ClaimOutcome> {
  try {
    const outcome = await context.claimRun(claim);
    if (!outcome.keyIsValid) throw new PatchbayError("UNAUTHORIZED", "The API key has been revoked.");
    await context.liveCalls.catchUp(call, outcome);
    return outcome;
  } catch (error) {
    // The claim may have committed. Nothing was sent, so a repeat should run rather than wait for it.
    if (!(error instanceof PatchbayError))
      context.detach(persistently(() => unclaimRun(context.database, claim.id)));
    throw error;
  }
}
