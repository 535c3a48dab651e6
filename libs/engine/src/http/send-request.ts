import { isWrite, MAX_RESPONSE_BYTES, type Exchange, type Step } from "@patchbay/definitions";
import { parseJson, setMember, type JsonValue } from "@patchbay/json";
import type { GuardedResponse } from "@patchbay/network-guard";
import { NetworkError } from "@patchbay/network-guard/network-error";
import { isTimeout, OperationError, toOperationError } from "../operation-error.ts";
import type { RunState } from "../run-state.ts";
import { decodeAnswer } from "./decode-answer.ts";
import type { OutgoingRequest } from "./outgoing-request.ts";
import { outcomeOfWrite, type SentWrite } from "./write-outcome.ts";

/** The step that a request belongs to, and when its time is up on the `performance.now()` clock. */
export interface Attempt {
  run: RunState;
  step: Step;
  deadline: number;
  /** Whether it changes nothing, if the author says. Otherwise its method tells. */
  readOnly?: boolean | undefined;
  /** The statuses that the author takes as answers. */
  accepted?: number[] | undefined;
}

export interface Answer {
  origin: string;
  /** Of the request that it answers, which a redirect may have changed. */
  method: string;
  status: number;
  headers: Record<string, string>;
  text: string;
  /** The parsed body, or why there is none. */
  json: JsonValue | Error;
}

export type Send = (request: OutgoingRequest, attempt: Attempt) => Promise<Answer>;

/** Sends one request, and records it in the step and among the run's writes. */
export async function sendRequest(request: OutgoingRequest, attempt: Attempt): Promise<Answer> {
  const { method, body } = request;
  const url = request.base + request.target;
  const headers: Record<string, string> = {};
  for (const [name, value] of request.headers) setMember(headers, name, value);
  const exchange: Exchange = { request: { method, url, headers, body } };
  const sent: SentWrite = { step: attempt.step, method, url, outcome: "pending" };
  if (isWrite({ method, read_only: attempt.readOnly })) {
    attempt.run.writes.push(sent);
    if (attempt.run.host.approveWrite) await awaitApproval(request, sent, attempt);
  }
  (attempt.step.detail.exchanges ??= []).push(exchange);
  try {
    const answer = await sendUntraced(request, attempt);
    attempt.run.runSecrets.noteAnswer(answer);
    noteStatus(sent, answer.status, attempt);
    exchange.response = {
      status: answer.status,
      headers: answer.headers,
      body: answer.json instanceof Error ? answer.text : answer.json,
    };
    if (answer.json instanceof Error) exchange.response.not_json = true;
    exchange.timings = answer.timings;
    return answer;
  } catch (error) {
    const { status, sent: wasSent } =
      error instanceof NetworkError ? error : { status: undefined, sent: isTimeout(error) };
    if (error instanceof NetworkError)
      exchange.failure = { kind: error.kind, message: error.message, sent: wasSent, status };
    if (status === undefined) sent.outcome = wasSent ? "unknown" : "failed";
    else noteStatus(sent, status, attempt);
    throw error;
  }
}

async function awaitApproval(
  request: OutgoingRequest,
  sent: SentWrite,
  { run, deadline }: Attempt,
): Promise<void> {
  try {
    await run.host.approveWrite?.(request, sent);
    if (performance.now() >= deadline)
      throw new OperationError("timeout", "the time was up before the request could be sent");
  } catch (error) {
    sent.outcome = "failed";
    // Neither `on_error` nor a script's `catch` may go on as if it had been tried.
    run.failure ??= { error: toOperationError(error), silent: true };
    throw error;
  }
}

function noteStatus(sent: SentWrite, status: number, { accepted }: Attempt): void {
  sent.status = status;
  sent.outcome = outcomeOfWrite(status, accepted?.includes(status) === true);
}

const EMPTY_BODY = new SyntaxError("The body is empty.");

export async function sendUntraced(
  request: OutgoingRequest,
  attempt: Attempt,
): Promise<Answer & Required<Pick<Exchange, "timings">>> {
  const { run, step, deadline } = attempt;
  const { origin, method, body } = request;
  const headers: string[] = [];
  for (const [name, value] of request.headers) headers.push(name, value);
  const timeoutMs = Math.max(1, Math.round(deadline - performance.now()));
  const response = await run.host.send(
    { origin, path: request.target, method, headers, body, timeoutMs, maxBytes: MAX_RESPONSE_BYTES },
    step.path,
  );
  const text = textOf(response, attempt);
  return {
    origin,
    method,
    status: response.status,
    headers: response.headers,
    timings: response.timings,
    text,
    json: tryParse(text),
  };
}

function textOf(response: GuardedResponse, { run, accepted }: Attempt): string {
  const { status, headers } = response;
  try {
    // A mock holds text, whatever its recorded headers say of the bytes.
    return decodeAnswer(response, run.host.mocked ? undefined : headers["content-type"]);
  } catch (error) {
    // Where only the status counts, the body may be a page or a file.
    const needsBody = accepted?.includes(status) ? /json/i.test(headers["content-type"] ?? "") : status < 300;
    if (needsBody) throw error;
    return "";
  }
}

function tryParse(text: string): JsonValue | Error {
  try {
    return text === "" ? EMPTY_BODY : parseJson(text);
  } catch (error) {
    return error as Error;
  }
}
