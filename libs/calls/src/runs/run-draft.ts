import type { TestRunInput, ToolDefinition, Trace } from "@patchbay/definitions";
import { testRun } from "@patchbay/engine";
import { beginTestRun, createId, finishTestRun } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { storeBackgroundSteps } from "./store-background-steps.ts";

/** A test run of a tool's draft. It touches no call and no contact, and its trace is stored like any other. */
export async function runDraft(
  context: CallsContext,
  tool: { workspaceId: string; id: string; draft: ToolDefinition },
  input: TestRunInput,
): Promise<Trace> {
  const { workspaceId, draft } = tool;
  const id = createId("run");
  const plan = await context.catalog.tools.compiler.compileDraft(draft);
  const secrets = await context.catalog.secrets.load(workspaceId, plan.access.secrets);
  const contactKey = input.system_vars?.contact_key;
  await beginTestRun(context.database, {
    id,
    workspaceId,
    toolId: tool.id,
    toolName: draft.name,
    toolVersion: null,
    contactKey,
  });
  const outcome = await testRun(plan, input, {
    ...context.outsideOf(workspaceId),
    id,
    secrets,
  });
  await finishTestRun(context.database, outcome.trace);
  storeBackgroundSteps(context, outcome);
  return outcome.trace;
}
