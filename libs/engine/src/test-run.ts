import type { TestRunInput } from "@patchbay/definitions";
import type { Plan } from "./compile-tool.ts";
import { MockedWorld } from "./mocked-world.ts";
import type { RunHost } from "./run-host.ts";
import { runTool, type RunOutcome } from "./run-tool.ts";
import { createScratchBag } from "./scratch-bag.ts";
import type { Secrets } from "./secrets/secret.ts";

export interface TestRunEnvironment extends Required<Pick<RunHost, "send" | "sandbox" | "oauthTokens">> {
  id: string;
  secrets: Secrets;
  startedAt?: Date;
}

/** Runs a tool outside any call: outputs are simulated, and with `mocks` nothing is sent. */
export function testRun(
  plan: Plan,
  input: TestRunInput,
  environment: TestRunEnvironment,
): Promise<RunOutcome> {
  const { id, secrets, send, sandbox, oauthTokens, startedAt = new Date() } = environment;
  const bag = createScratchBag(input.userdata ?? {});
  const mocked =
    input.mocks && new MockedWorld(plan.definition, input.mocks, { now: startedAt.getTime(), seed: id });
  return runTool(
    plan,
    {
      id,
      arguments: plan.checkArguments(input.arguments),
      vars: input.vars ?? {},
      systemVars: { ...input.system_vars },
      timezone: input.timezone ?? "UTC",
      startedAt,
      secrets,
    },
    mocked ? { bag, sandbox, mocked, send: mocked.send.bind(mocked) } : { bag, sandbox, send, oauthTokens },
  );
}
