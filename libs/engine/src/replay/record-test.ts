import {
  describeDifference,
  isOutput,
  MAX_TRACED_BODY_BYTES,
  PatchbayError,
  type Exchange,
  type Mock,
  type Step,
  type TestCase,
  type Trace,
} from "@patchbay/definitions";
import type { Plan } from "../compile-tool.ts";
import { digestSteps } from "../digest-steps.ts";
import type { RunHost } from "../run-host.ts";
import { exchangesOf, outcomeOf } from "./outcome-of.ts";
import { replayTest } from "./replay-test.ts";

const CONNECTION_HEADERS = new Set(["connection", "keep-alive", "transfer-encoding"]);

export interface Recording {
  test: Omit<TestCase, "name">;
  /** The expected values that were taken from a replay. */
  adjusted: string[];
}

/** Makes a test of a trace. Given the plan that ran, it proves that a replay gives the same again. */
export async function recordTest(
  trace: Trace,
  plan: Plan | undefined,
  sandbox: RunHost["sandbox"],
): Promise<Recording> {
  if (!trace.input) throw refusal("it has no trace. It is still running, was cut off, or was erased");
  for (const step of trace.steps) assertComplete(step);
  const digests = plan && digestSteps(plan.definition);
  const mocks = trace.steps.flatMap((step) => mocksOf(step, digests?.get(step.path)));
  const test = { input: trace.input, mocks, expected: outcomeOf(trace) };
  if (!plan) return { test, adjusted: [] };

  const replay = await replayTest(plan, test, sandbox);
  const [first] = replay.differences;
  if (!first) return { test, adjusted: [] };
  // What was computed from a secret, the exact time or chance cannot come again, and need not, if all else does.
  const mayVary =
    plan.access.secrets.length > 0 ||
    trace.steps.some(({ kind }) => kind === "code") ||
    /\[redacted|was sent and not answered/.test(JSON.stringify(test));
  if (!mayVary || courseOf(replay.trace) !== courseOf(trace)) {
    throw refusal(
      `a replay, which has no secrets and no call, goes another way. At ${first.path}: ${describeDifference(first)}`,
    );
  }
  return { test: { ...test, expected: replay.actual }, adjusted: replay.differences.map(({ path }) => path) };
}

function courseOf({ steps, error_type }: Trace): string {
  return JSON.stringify([
    error_type,
    steps.map((step) => [step.path, step.error === null, exchangesOf(step).length]),
  ]);
}

function refusal(reason: string): PatchbayError {
  return new PatchbayError("CONFLICT", `This run cannot be saved as a test: ${reason}.`);
}

function assertComplete(step: Step): void {
  if (step.status === "running") throw refusal(`step ${step.path} has not ended in the background`);
  const isCut =
    exchangesOf(step).some(({ request, response }) => request.body_cut ?? response?.body_cut) ||
    step.detail.answer?.body_cut === true ||
    (isOutput(step) && typeof step.detail.value === "string");
  if (isCut) {
    throw refusal(
      `step ${step.path} has a body of more than ${MAX_TRACED_BODY_BYTES / 1024} KiB, of which the trace keeps only the start. Make a test run with a shorter mock, and save that`,
    );
  }
}

function mocksOf(step: Step, step_digest: string | undefined): Mock[] {
  const { answer, host_error: error } = step.detail;
  const blank: Mock = { path: step.path, kind: step.kind, step_digest, status: 200, headers: {} };
  const mocks: Mock[] = exchangesOf(step).flatMap((exchange) => {
    // A script and its requests share one deadline, and it is the script's that ends the step.
    const wasCutShort =
      step.kind === "code" && !exchange.response && (exchange.failure?.kind ?? "timeout") === "timeout";
    const recorded = wasCutShort && error ? { error } : answerOf(exchange);
    return recorded ? { ...blank, url: exchange.request.url, ...recorded } : [];
  });
  if (answer) mocks.push({ ...blank, body: answer.body });
  if (error && step.kind !== "code") mocks.push({ ...blank, error });
  return mocks;
}

function answerOf({ response, failure }: Exchange): Partial<Mock> | undefined {
  if (!response) return failure && { failure };
  const { status, headers, body, not_json } = response;
  return {
    status,
    headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !CONNECTION_HEADERS.has(name))),
    // A mock's string is the raw answer, so a JSON string gets its quotes back.
    body: typeof body === "string" && !not_json ? JSON.stringify(body) : body,
  };
}
