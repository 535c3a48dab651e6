import type { Trace } from "@patchbay/definitions";
import { readClock } from "@patchbay/engine";
import type { Assignment } from "@patchbay/persistence";
import { compileText } from "@patchbay/templating";
import type { CallsContext } from "../calls-context.ts";
import { recallHistory } from "@patchbay/contacts";
import type { LiveCall } from "../live-call.ts";
import { runHook } from "../runs/run-hook.ts";
import type { Perform } from "../runs/execute-run.ts";
import { saveCall } from "../save-call.ts";

/** Has the current agent take the call: its `on_enter` runs, then its prompt and greeting are rendered for good. */
export async function enterAgent(
  context: CallsContext,
  call: LiveCall,
  perform: Perform,
): Promise<Trace | undefined> {
  const guard = context.guardFor(call.workspaceId);
  const { byName } = await context.toolboxes.of(call.assignment.agent);
  // The first run then finds its connection open.
  for (const { plan } of byName.values()) for (const origin of plan.literalOrigins) guard.warm(origin);

  if (call.assignment.rendered) return undefined;
  const trace = await runHook(context, call, { hook: "on_enter", perform });
  // Another server got there while the hook ran.
  if (call.assignment.rendered) return undefined;
  call.assignment = await renderAssignment(context, call);
  await saveCall(context, call, { assignment: call.assignment });
  return trace;
}

export async function renderAssignment(context: CallsContext, call: LiveCall): Promise<Assignment> {
  const history = await recallHistory(context.database, call);
  const { config } = call.assignment.agent;
  const system_vars = { ...call.systemVars, ...readClock(new Date(), config.timezone) };
  const scope = {
    userdata: call.bag.values,
    vars: call.vars,
    system_vars,
    args: {},
    tooldata: {},
    secrets: {},
  };
  const [prompt, greeting] = [compileText(config.prompt)(scope), compileText(config.greeting)(scope)];
  return { ...call.assignment, rendered: { prompt, greeting: greeting.replace(/\s{2,}/g, " "), history } };
}
