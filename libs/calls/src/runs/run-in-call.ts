import { MAX_RUN_SECONDS, PatchbayError, type Hook, type Trace } from "@patchbay/definitions";
import type { CheckedArguments, RunOutcome } from "@patchbay/engine";
import type { JsonValue } from "@patchbay/json";
import { createId, persistently, type StoredRun } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { digestOf } from "../digest-of.ts";
import type { LiveCall } from "../live-call.ts";
import { saveCall } from "../save-call.ts";
import { claimRun } from "./claim-run.ts";
import { executeRun, idleRunOf, type ExecutedRun } from "./execute-run.ts";
import { failuresOf, toFailureEvent } from "./failure-events.ts";
import { decidesOnUserdata, type QueuedRun } from "./key-queue.ts";
import { pickInputs } from "./pick-inputs.ts";
import { refusalOf, replayOf } from "./stand-in-traces.ts";
import { storeBackgroundSteps } from "./store-background-steps.ts";
import { awaitRun } from "./stored-runs.ts";
import { takeKeysFromOtherServers } from "./take-keys.ts";
import type { PinnedTool } from "./toolboxes.ts";

export interface CallRunRequest extends Pick<ExecutedRun, "tool" | "perform"> {
  trigger: "tool_call" | Hook;
  arguments: JsonValue | undefined;
  toolCallId: string | undefined;
  /** A cached API key, which the claim checks. */
  apiKeyId?: string | undefined;
  /** Can add to the result before it is stored. Not called for a repeat. */
  afterTree?: (outcome: RunOutcome) => Promise<Trace>;
}

type ClaimedRun = CallRunRequest & ExecutedRun;

const WAITED_TOO_LONG = {
  type: "timeout",
  message: `nothing was sent: it waited over ${MAX_RUN_SECONDS} seconds for other runs that use the same userdata`,
} as const;

/** Runs a tool at most once for its `toolCallId`: claimed before it sends anything, stored before it is returned. */
export async function runInCall(
  context: CallsContext,
  call: LiveCall,
  request: CallRunRequest,
): Promise<Trace> {
  const id = createId("run");
  const checked = request.tool.plan.checkArguments(request.arguments);
  // On a run's path a spread comes last: Node 20 takes a microsecond for each key that is added after one.
  const running = claimAndRun(context, call, {
    id,
    digest: digestOfRequest(request.tool, checked),
    checked,
    ...request,
  });
  context.runsInFlight.add(id, running);
  call.running.add(running);
  try {
    return await running;
  } finally {
    context.runsInFlight.delete(id);
    call.running.delete(running);
  }
}

export function digestOfRequest(
  { id, plan }: Pick<PinnedTool, "id" | "plan">,
  checked: CheckedArguments,
): string {
  return digestOf([id, plan.definition.name, checked.value]);
}

/** The result of the run that first had a `toolCallId`, with the userdata as it is now. */
export async function answerAgain(
  context: CallsContext,
  call: LiveCall,
  { first, isSameRequest }: { first: StoredRun; isSameRequest: boolean },
): Promise<Trace> {
  if (!isSameRequest) {
    throw new PatchbayError(
      "CONFLICT",
      "This tool_call_id or Idempotency-Key was first used with another tool or other arguments. Give each request its own.",
    );
  }
  const { trace } = await awaitRun(context, call.workspaceId, first.summary.id);
  await context.liveCalls.refresh(call);
  return { ...trace, userdata: call.bag.values };
}

async function claimAndRun(context: CallsContext, call: LiveCall, run: ClaimedRun): Promise<Trace> {
  const { id, digest, tool, trigger } = run;
  const { definition, flow } = tool.plan;
  const claim = await claimRun(context, call, {
    id,
    digest,
    trigger,
    digestWithUserdata: flow.userdataNeeded.length > 0 ? () => digestWithUserdata(call, run) : undefined,
    // A `once` tool says so at its first write, since until then it may be a repeat.
    mayAct: flow.writeSteps.length > 0 && !definition.once,
    workspaceId: call.workspaceId,
    callId: call.id,
    toolCallId: run.toolCallId ?? id,
    toolId: tool.id,
    toolName: definition.name,
    toolVersion: tool.version,
    handoffs: call.assignment.handoffs,
    apiKeyId: run.apiKeyId,
  });
  const { first } = claim;
  // A hook's id names its occasion, whatever it is passed.
  if (first)
    return answerAgain(context, call, {
      first,
      isSameRequest: trigger !== "tool_call" || first.digest === digest,
    });

  // From here on the run is claimed, and only this server can give it a result, so it sits out an outage.
  const outcome = await joinOrExecute(context, call, run, claim);
  if (run.afterTree && outcome.trace.repeat_of === null) outcome.trace = await run.afterTree(outcome);
  const { trace } = outcome;
  const place = { call, toolName: definition.name };
  const [event] = failuresOf(trace).map((failure) => toFailureEvent(place, id, failure));
  await persistently(() => saveCall(context, call, { trace, event }));
  storeBackgroundSteps(context, outcome, place);
  return trace;
}

async function joinOrExecute(
  context: CallsContext,
  call: LiveCall,
  run: ClaimedRun,
  claim: { equalRunId: string | undefined; secretsRevision: number },
): Promise<RunOutcome> {
  const { access } = run.tool.plan;
  const takesTurns = decidesOnUserdata(access);
  const mayJoinQueued = takesTurns && run.trigger === "tool_call";
  const equalRunId =
    claim.equalRunId ??
    (mayJoinQueued ? call.keyQueue.findEqual(run.digest, () => digestWithUserdata(call, run)) : undefined);
  if (equalRunId !== undefined) {
    const earlier = await persistently(() => awaitRun(context, call.workspaceId, equalRunId));
    // A dead server's run looks alive until its lease ends. The marks of a `once` tool tell whether it got to a write.
    const marksDecide = run.tool.plan.definition.once && earlier.wasCutOff;
    if (!marksDecide) return { trace: replayOf(idleRunOf(call, run), earlier.trace), finalSteps: undefined };
  }
  if (!takesTurns) return executeRun(context, call, run, claim.secretsRevision);

  const queued: QueuedRun = { id: run.id, digest: run.digest, access };
  const outcome = await call.keyQueue.enqueue(queued, async () => {
    await takeKeysFromOtherServers(context, call, { runId: run.id, plan: run.tool.plan });
    queued.startedAs = digestWithUserdata(call, run);
    return executeRun(context, call, run, claim.secretsRevision);
  });
  return outcome ?? { trace: refusalOf(idleRunOf(call, run), WAITED_TOO_LONG), finalSteps: undefined };
}

function digestWithUserdata({ bag }: LiveCall, { digest, tool }: ClaimedRun): string {
  const { userdataNeeded } = tool.plan.flow;
  return userdataNeeded.length === 0
    ? digest
    : digestOf([digest, pickInputs(userdataNeeded, "userdata", bag.values)]);
}
