import { PatchbayError, type Hook, type NewEvent, type Trace } from "@patchbay/definitions";
import { runTool, type CheckedArguments, type RunHost, type RunOutcome } from "@patchbay/engine";
import type { JsonValue } from "@patchbay/json";
import { aboutCall, createId, persistently, type StoredRun } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import type { LiveCall } from "../live-call.ts";
import { saveCall } from "../save-call.ts";
import { claimRun } from "./claim-run.ts";
import { digestOf, findRepeat } from "./find-repeat.ts";
import { awaitRun, storeBackgroundSteps } from "./stored-runs.ts";
import type { PinnedTool } from "./toolboxes.ts";

/** How a channel carries out what a tree asks of the call. */
export type Perform = NonNullable<RunHost["perform"]>;

export interface CallRunRequest {
  tool: PinnedTool;
  trigger: "tool_call" | Hook;
  arguments: JsonValue | undefined;
  toolCallId: string | undefined;
  /** Refuses the id, instead of answering it, if it was first used with another tool or other arguments. */
  mustMatch?: boolean | undefined;
  /** A cached API key, which the claim checks. */
  apiKeyId?: string | undefined;
  perform: Perform;
  /** Can add to the result before it is stored. Not called for a repeat. */
  afterTree?: (trace: Trace) => Promise<Trace>;
}

interface ClaimedRun extends CallRunRequest {
  id: string;
  digest: string;
  checked: CheckedArguments;
}

/** Runs a tool at most once for its `toolCallId`: claimed before it sends anything, stored before it is returned. */
export async function runInCall(
  context: CallsContext,
  call: LiveCall,
  request: CallRunRequest,
): Promise<Trace> {
  const id = createId("run");
  const checked = request.tool.plan.checkArguments(request.arguments);
  const digest = digestOf([request.tool.id, request.tool.plan.definition.name, checked.value]);
  // On a run's path a spread comes last: Node 20 takes a microsecond for each key that is added after one.
  const running = claimAndRun(context, call, { id, digest, checked, ...request });
  context.runsInFlight.add(id, running);
  call.running.add(running);
  try {
    return await running;
  } finally {
    context.runsInFlight.delete(id);
    call.running.delete(running);
  }
}

async function claimAndRun(context: CallsContext, call: LiveCall, run: ClaimedRun): Promise<Trace> {
  const { id, digest, tool, trigger } = run;
  const claim = await claimRun(context, call, {
    id,
    digest,
    trigger,
    workspaceId: call.workspaceId,
    callId: call.id,
    toolCallId: run.toolCallId ?? id,
    toolId: tool.id,
    toolName: tool.plan.definition.name,
    toolVersion: tool.version,
    handoffs: call.stage.handoffs,
    apiKeyId: run.apiKeyId,
  });
  if (claim.first) return answerAgain(context, call, { run, first: claim.first });

  // From here on the run is claimed, and only this server can give it a result, so it sits out an outage.
  const earlier = await persistently(() => findEarlierRun(context, call, { twinId: claim.twinId, ...run }));
  const { trace, finalSteps } = earlier
    ? repeatOf(earlier, call, id)
    : await execute(context, call, run, claim.secretsRevision);
  const event = earlier ? undefined : failureEvent(call, tool, trace);
  await persistently(() => saveCall(context, call, { trace, event }));
  storeBackgroundSteps(context, trace, finalSteps);
  return trace;
}

function failureEvent(
  call: LiveCall,
  { plan }: PinnedTool,
  { id, error, error_type }: Trace,
): NewEvent | undefined {
  if (error === null || error_type === null) return undefined;
  return {
    type: "run.failed",
    data: { ...aboutCall(call), run_id: id, tool_name: plan.definition.name, error, error_type },
  };
}

async function answerAgain(
  context: CallsContext,
  call: LiveCall,
  { run, first }: { run: ClaimedRun; first: StoredRun },
): Promise<Trace> {
  if (run.mustMatch && first.digest !== run.digest) {
    throw new PatchbayError("CONFLICT", "This Idempotency-Key was first used with another request.");
  }
  const trace = await awaitRun(context, call.workspaceId, first.summary.id);
  return trace.input === null && trace.repeat_of === null ? { ...trace, userdata: call.bag.values } : trace;
}

/** A run with the same inputs whose result this one gets: one that is still going, or any of a `once` tool. */
async function findEarlierRun(
  context: CallsContext,
  call: LiveCall,
  { id, digest, tool, twinId }: ClaimedRun & { twinId: string | undefined },
): Promise<Trace | undefined> {
  if (twinId !== undefined) return awaitRun(context, call.workspaceId, twinId);
  return tool.plan.definition.once ? findRepeat(context, call, { id, digest, plan: tool.plan }) : undefined;
}

function repeatOf(earlier: Trace, call: LiveCall, id: string): RunOutcome {
  const trace = {
    ...earlier,
    id,
    repeat_of: earlier.repeat_of ?? earlier.id,
    userdata: call.bag.values,
    duration_ms: 0,
    input: null,
    steps: [],
  };
  return { trace, finalSteps: undefined };
}

async function execute(
  context: CallsContext,
  call: LiveCall,
  run: ClaimedRun,
  secretsRevision: number,
): Promise<RunOutcome> {
  const { plan } = run.tool;
  const secrets = await persistently(() =>
    context.catalog.secrets.load(call.workspaceId, plan.access.secrets, secretsRevision),
  );
  const writer = { origin: "tool", tool_name: plan.definition.name, call_id: call.id } as const;
  const outcome = await runTool(
    plan,
    {
      id: run.id,
      arguments: run.checked,
      vars: call.vars,
      systemVars: call.systemVars,
      timezone: call.stage.agent.config.timezone,
      startedAt: new Date(),
      secrets,
    },
    { perform: run.perform, bag: call.bag.writtenBy(writer), ...context.outsideOf(call.workspaceId) },
  );
  context.onRun?.(outcome.trace, { callId: call.id, toolName: plan.definition.name });
  return run.afterTree ? { ...outcome, trace: await run.afterTree(outcome.trace) } : outcome;
}
