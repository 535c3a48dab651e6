import { MAX_RUN_SECONDS, type OperationKind, type Step } from "@patchbay/definitions";
import type { Publish } from "./compile-publish.ts";
import { describeWrites, isUncertain } from "./llm-response.ts";
import { OperationError, toOperationError } from "./operation-error.ts";
import type { OperationResult, Runner } from "./operations/runner.ts";
import { millisecondsSince, type RunState } from "./run-state.ts";
import { traceDetail } from "./trace-step.ts";

export interface PlannedOperation {
  path: string;
  kind: OperationKind;
  runner: Runner;
  publish: Publish | undefined;
  /** Its child lists, by name. */
  lists: Record<string, PlannedOperation[]>;
  continuesOnError: boolean;
  silent: boolean;
  background: boolean;
}

/** Runs a list and the branches that it takes, until its end, a failure or an operation that ends the run. */
export async function runOperations(operations: PlannedOperation[], run: RunState): Promise<void> {
  for (const operation of operations) {
    const { path, kind } = operation;
    const step: Step = {
      path,
      kind,
      status: "running",
      duration_ms: 0,
      detail: {},
      published: {},
      error: null,
    };
    const index = run.steps.push(step) - 1;
    if (operation.background) {
      // The step in flight holds raw values, so the trace gets a stand-in until it ends.
      run.steps[index] = { ...step, detail: {} };
      const ended = runStep(operation, run, step).then((error) => {
        run.steps[index] = step;
        if (error)
          run.backgroundFailures.push({
            background_step: path,
            error: step.error ?? "",
            error_type: error.type,
          });
      });
      run.background.push(ended);
      // With mocks, the result must not depend on which finishes first.
      if (run.host.mocked) await run.background.at(-1);
      continue;
    }
    const error = await runStep(operation, run, step);
    // Unless `accept_status` says that the status is an answer. A script's `fetch` has no such way to say so.
    if (error || kind === "code")
      run.uncertainWrites.push(...run.writes.filter((write) => write.step === step && isUncertain(write)));
    if (run.remainingMs <= 0) {
      run.failure = {
        error: new OperationError("timeout", `the run exceeded its limit of ${MAX_RUN_SECONDS} seconds`),
        silent: true,
      };
    } else if (error && !operation.continuesOnError) {
      run.failure ??= { error, silent: operation.silent };
    } else if (error && !operation.silent) {
      const sent = describeWrites(
        run,
        run.writes.filter((write) => write.step === step),
      );
      run.respond({ operation: kind, error: sent === "" ? step.error : `${step.error}. ${sent}` });
    } else if (step.detail.branch) {
      await runOperations(operation.lists[step.detail.branch] ?? [], run);
    }
    if (run.failure || run.ended) return;
  }
}

/** Never throws: a failure is recorded in the step, and returned. */
async function runStep(
  operation: PlannedOperation,
  run: RunState,
  step: Step,
): Promise<OperationError | undefined> {
  const startedAt = performance.now();
  let failure: OperationError | undefined;
  try {
    const running = operation.runner(run, step);
    const result = running && (await running);
    if (result && !result.http) run.runSecrets.hideTokensIn(result.value);
    if (result) operation.publish?.(run, step, result);
    if (result && !operation.silent && !operation.background) respondWith(result, run, step);
    if (step.status === "running") step.status = "ok";
  } catch (error) {
    failure = toOperationError(error);
    step.status = "failed";
    step.error = run.runSecrets.redactorFor("failure").text(failure.message);
  }
  step.detail = traceDetail(step.detail, step.kind === "http", run.runSecrets);
  step.duration_ms = millisecondsSince(startedAt);
  return failure;
}

function respondWith({ value: response, http }: OperationResult, run: RunState, { kind }: Step): void {
  if (response === undefined) return;
  run.respond(
    http && http.status >= 300
      ? { operation: kind, status: http.status, response }
      : { operation: kind, response },
  );
}
