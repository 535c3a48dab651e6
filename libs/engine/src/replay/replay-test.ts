import type { TestCase, TestDifference, TestOutcome, Trace } from "@patchbay/definitions";
import type { Plan } from "../compile-tool.ts";
import { MockedWorld } from "../mocked-world.ts";
import type { RunHost } from "../run-host.ts";
import { runTool } from "../run-tool.ts";
import { createScratchBag } from "../scratch-bag.ts";
import { findDifferences } from "./find-differences.ts";
import { outcomeOf } from "./outcome-of.ts";
import { standInSecrets } from "./stand-in-secrets.ts";

export interface Replay {
  trace: Trace;
  actual: TestOutcome;
  differences: TestDifference[];
  /** A step that the test has no answer for, which makes `actual` meaningless. */
  unansweredStep: string | undefined;
}

/** Runs a saved test through the engine, with no network and no secret. */
export async function replayTest(
  plan: Plan,
  { input, mocks, expected }: Omit<TestCase, "name">,
  sandbox: RunHost["sandbox"],
): Promise<Replay> {
  const id = input.system_vars.run_id ?? "run_test";
  const startedAt = new Date(input.started_at);
  const mocked = new MockedWorld(plan.definition, mocks, { now: startedAt.getTime(), seed: id });
  const { trace } = await runTool(
    plan,
    {
      id,
      // A copy, since the schema's defaults are written into it.
      arguments: plan.checkArguments(structuredClone(input.arguments)),
      vars: input.vars,
      systemVars: input.system_vars,
      timezone: input.timezone,
      startedAt,
      secrets: standInSecrets(plan),
    },
    { bag: createScratchBag(input.userdata), sandbox, mocked, send: mocked.send.bind(mocked) },
  );
  const actual = outcomeOf(trace);
  return {
    trace,
    actual,
    differences: findDifferences(expected, actual),
    unansweredStep: mocked.unansweredStep,
  };
}
