import type { RunInput, Step, Trace } from "@patchbay/definitions";
import { getMember, setMember, type JsonObject } from "@patchbay/json";
import type { CheckedArguments } from "./compile-arguments.ts";
import type { Plan } from "./compile-tool.ts";
import { isSilent, llmResponse } from "./llm-response.ts";
import { OperationError } from "./operation-error.ts";
import { readClock } from "./read-clock.ts";
import type { RunHost } from "./run-host.ts";
import { runOperations } from "./run-operations.ts";
import { millisecondsSince, RunState, type BackgroundFailure } from "./run-state.ts";
import { RunSecrets } from "./secrets/run-secrets.ts";
import { missingSecretError, type Secrets } from "./secrets/secret.ts";

export interface RunRequest {
  id: string;
  /** From `plan.checkArguments`. */
  arguments: CheckedArguments;
  vars: Record<string, string>;
  /** Without `run_id` and the clock, unless they are to be overridden. */
  systemVars: Record<string, string>;
  timezone: string;
  startedAt: Date;
  /** Those of `plan.access.secrets` that exist. */
  secrets: Secrets;
}

export interface RunOutcome {
  trace: Trace;
  /** No reply is due from the model, even if `llm_response` has a warning for it. */
  isSilent?: boolean;
  /** Set if operations were left running in the background: the steps once those have ended. */
  finalSteps: Promise<Step[]> | undefined;
  /** Complete once `finalSteps` is. */
  backgroundFailures?: BackgroundFailure[];
}

/** Runs a tool. Never throws: whatever goes wrong is in the trace. */
export async function runTool(plan: Plan, request: RunRequest, host: RunHost): Promise<RunOutcome> {
  const clock = plan.readsClock ? readClock(request.startedAt, request.timezone) : undefined;
  const systemVars = { run_id: request.id, ...clock, ...request.systemVars };
  const args = request.arguments.error === undefined ? request.arguments.value : {};
  const run = new RunState(host, new RunSecrets(request.secrets), {
    args,
    vars: request.vars,
    system_vars: systemVars,
  });
  const input: RunInput = {
    arguments: request.arguments.value,
    userdata: userdataReadBy(plan, host.bag.read()),
    vars: request.vars,
    system_vars: systemVars,
    timezone: request.timezone,
    started_at: request.startedAt.toISOString(),
  };

  run.runSecrets.hideTokensIn(input.userdata);

  const refusal = findRefusal(plan, request);
  if (refusal) run.failure = { error: refusal, silent: true };
  else await runOperations(plan.operations, run);

  const { redactor } = run.runSecrets;
  const error = run.failure?.error;
  const hint = error ? [run.redirectNote, error.hint].filter(Boolean).join(" ") : "";
  const trace: Trace = {
    id: request.id,
    ok: !error,
    error: error ? run.runSecrets.redactorFor("failure").text(error.message) : null,
    error_type: error?.type ?? null,
    hint: hint === "" ? null : redactor.text(hint),
    llm_response: llmResponse(plan.definition, run),
    outputs: [...run.outputs],
    userdata: host.bag.read(),
    tooldata: redactor.value(run.tooldata),
    acted: run.writes.some(({ outcome }) => outcome !== "failed"),
    duration_ms: millisecondsSince(run.startedAt),
    repeat_of: null,
    input: redactor.value(input),
    steps: [...run.steps],
  };
  return {
    trace,
    isSilent: isSilent(plan.definition, run),
    backgroundFailures: run.backgroundFailures,
    finalSteps: run.background.length > 0 ? Promise.all(run.background).then(() => run.steps) : undefined,
  };
}

/** What stops a run before its first operation. */
function findRefusal(plan: Plan, request: RunRequest): OperationError | undefined {
  const [broken] = plan.errors;
  if (broken)
    return new OperationError(broken.code === "invalid_code" ? "code_error" : "tool_config", broken.message, {
      hint: `See ${broken.path}.`,
    });
  if (request.arguments.error !== undefined)
    return new OperationError("invalid_arguments", request.arguments.error);
  const missing = plan.requiredSecrets.find((name) => !request.secrets.has(name));
  return missing === undefined ? undefined : missingSecretError(missing);
}

function userdataReadBy({ access }: Plan, bag: JsonObject): JsonObject {
  if (access.readsAllUserdata) return bag;
  const read: JsonObject = {};
  for (const key of access.userdataReads) {
    const value = getMember(bag, key);
    if (value !== undefined) setMember(read, key, value);
  }
  return read;
}
