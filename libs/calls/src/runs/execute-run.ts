import { runTool, type CheckedArguments, type RunHost, type RunOutcome } from "@patchbay/engine";
import { persistently } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import type { LiveCall } from "../live-call.ts";
import { OnceGuard } from "../once/once-guard.ts";
import { traceOfRepeat, type IdleRun } from "./stand-in-traces.ts";
import type { PinnedTool } from "./toolboxes.ts";

/** How a channel carries out what a tree asks of the call. */
export type Perform = NonNullable<RunHost["perform"]>;

export interface ExecutedRun {
  id: string;
  /** Of its tool and arguments. */
  digest: string;
  tool: PinnedTool;
  checked: CheckedArguments;
  perform: Perform;
}

/** Has the engine run a claimed run, unless it is a `once` tool's repeat. */
export async function executeRun(
  context: CallsContext,
  call: LiveCall,
  run: ExecutedRun,
  secretsRevision: number,
): Promise<RunOutcome> {
  const { id, tool, checked } = run;
  const { definition, access, flow } = tool.plan;
  const secrets = await persistently(() =>
    context.catalog.secrets.load(call.workspaceId, access.secrets, secretsRevision),
  );
  const bag = call.bag.writtenBy({ origin: "tool", tool_name: definition.name, call_id: call.id });
  const runTree = async (approveWrite?: RunHost["approveWrite"]): Promise<RunOutcome> => {
    const outcome = await runTool(
      tool.plan,
      {
        id,
        arguments: checked,
        vars: call.vars,
        systemVars: call.systemVars,
        timezone: call.assignment.agent.config.timezone,
        startedAt: new Date(),
        secrets,
      },
      { perform: run.perform, approveWrite, bag, ...context.outsideOf(call.workspaceId) },
    );
    context.onRun?.(outcome.trace, { callId: call.id, toolName: definition.name });
    return outcome;
  };
  if (!definition.once || flow.writeSteps.length === 0 || checked.error !== undefined) return runTree();

  const guard = new OnceGuard(context, call, {
    id,
    digest: run.digest,
    tool,
    args: checked.value,
    written: bag.written,
  });
  const known = await guard.checkRun();
  if (known) return { trace: traceOfRepeat(idleRunOf(call, run), known), finalSteps: undefined };
  const outcome = await runTree(guard.approveWrite);
  const { repeat, acted } = await guard.settle(outcome.trace.steps);
  if (!repeat) {
    // A background write that is refused did not act after all.
    const finalSteps = outcome.finalSteps?.then((steps) => guard.settle(steps).then(() => steps));
    return { ...outcome, finalSteps, trace: { ...outcome.trace, acted: outcome.trace.acted || acted } };
  }
  // Its steps show what it read before it met the repeat.
  const steps = (await outcome.finalSteps) ?? outcome.trace.steps;
  return { trace: { ...traceOfRepeat(idleRunOf(call, run), repeat), steps }, finalSteps: undefined };
}

export function idleRunOf({ bag }: LiveCall, { id, tool }: ExecutedRun): IdleRun {
  return { id, toolName: tool.plan.definition.name, userdata: bag.values };
}
