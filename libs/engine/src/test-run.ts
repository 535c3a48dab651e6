import { MAX_USERDATA_BYTES, PatchbayError, type Mock, type TestRunInput } from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import type { Plan } from "./compile-tool.ts";
import { OperationError } from "./operation-error.ts";
import type { RunBag, RunHost } from "./run-host.ts";
import { runTool, type RunOutcome } from "./run-tool.ts";
import type { Secrets } from "./secrets/secret.ts";

export interface TestRunEnvironment extends Required<Pick<RunHost, "send" | "sandbox" | "oauthTokens">> {
  id: string;
  secrets: Secrets;
  /** A replay passes the recorded time. */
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
    input.mocks ? { bag, sandbox, send: answerFrom(input.mocks) } : { bag, sandbox, send, oauthTokens },
  );
}

export function assertUserdataFits(bytes: number): void {
  if (bytes <= MAX_USERDATA_BYTES) return;
  throw new PatchbayError(
    "BAD_REQUEST",
    `userdata would exceed its limit of ${MAX_USERDATA_BYTES} bytes (256 KiB)`,
  );
}

function createScratchBag(initial: JsonObject): RunBag {
  let current: JsonObject = {};
  const bag: RunBag = {
    read: () => current,
    write(values) {
      const next = { ...current, ...values };
      assertUserdataFits(Buffer.byteLength(JSON.stringify(next)));
      current = next;
    },
  };
  bag.write(initial);
  return bag;
}

/** Several mocks for one step answer its requests in turn, and the last one any that remain. */
function answerFrom(mocks: Mock[]): RunHost["send"] {
  const requestCounts = new Map<string, number>();
  return async (_, stepPath) => {
    const count = requestCounts.get(stepPath) ?? 0;
    requestCounts.set(stepPath, count + 1);
    const candidates = mocks.filter(({ path }) => path === stepPath);
    const mock = candidates[count] ?? candidates.at(-1);
    if (!mock)
      throw new OperationError("tool_config", `step ${stepPath} has no mock`, {
        hint: "A run with mocks sends nothing, so each request needs one.",
      });
    return {
      status: mock.status,
      headers: Object.fromEntries(
        Object.entries(mock.headers).map(([name, value]) => [name.toLowerCase(), value]),
      ),
      body: Buffer.from(typeof mock.body === "string" ? mock.body : (JSON.stringify(mock.body) ?? "")),
      timings: { connect_ms: 0, wait_ms: 0, download_ms: 0 },
    };
  };
}
