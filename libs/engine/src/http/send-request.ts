import { MAX_RESPONSE_BYTES, type Exchange, type Step } from "@patchbay/definitions";
import { parseJson, setMember, type JsonValue } from "@patchbay/json";
import { NetworkError } from "@patchbay/network-guard/network-error";
import { isTimeout } from "../operation-error.ts";
import type { RunState, SentRequest } from "../run-state.ts";
import type { OutgoingRequest } from "./outgoing-request.ts";

/** The step that a request belongs to, and when its time is up on the `performance.now()` clock. */
export interface Attempt {
  run: RunState;
  step: Step;
  deadline: number;
  /** The author says that it changes nothing, so it may be repeated and the model needs no warning. */
  readOnly?: boolean;
}

export interface Answer {
  origin: string;
  status: number;
  headers: Record<string, string>;
  text: string;
  /** The parsed body, or why there is none. */
  json: JsonValue | Error;
}

export type Send = (request: OutgoingRequest, attempt: Attempt) => Promise<Answer>;

/** Sends one request, and records it in the step and among the run's requests. */
export async function sendRequest(request: OutgoingRequest, attempt: Attempt): Promise<Answer> {
  const { method, body } = request;
  const url = request.base + request.target;
  const headers: Record<string, string> = {};
  for (const [name, value] of request.headers) setMember(headers, name, value);
  const exchange: Exchange = { request: { method, url, headers, body } };
  const sent: SentRequest = { step: attempt.step, method, url, outcome: "pending" };
  (attempt.step.detail.exchanges ??= []).push(exchange);
  if (!attempt.readOnly) attempt.run.requests.push(sent);
  try {
    const answer = await sendUntraced(request, attempt);
    sent.outcome = outcomeOf(answer.status);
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
    sent.outcome = status !== undefined ? outcomeOf(status) : wasSent ? "unknown" : "failed";
    throw error;
  }
}

const decoder = new TextDecoder();
const EMPTY_BODY = new SyntaxError("The body is empty.");

export async function sendUntraced(
  request: OutgoingRequest,
  { run, step, deadline }: Attempt,
): Promise<Answer & Required<Pick<Exchange, "timings">>> {
  const { origin, method, body } = request;
  const headers: string[] = [];
  for (const [name, value] of request.headers) headers.push(name, value);
  const timeoutMs = Math.max(1, Math.round(deadline - performance.now()));
  const response = await run.host.send(
    { origin, path: request.target, method, headers, body, timeoutMs, maxBytes: MAX_RESPONSE_BYTES },
    step.path,
  );
  const text = decoder.decode(response.body);
  return {
    origin,
    status: response.status,
    headers: response.headers,
    timings: response.timings,
    text,
    json: tryParse(text),
  };
}

function tryParse(text: string): JsonValue | Error {
  try {
    return text === "" ? EMPTY_BODY : parseJson(text);
  } catch (error) {
    return error as Error;
  }
}

function outcomeOf(status: number): SentRequest["outcome"] {
  return status < 400 ? "succeeded" : "failed";
}
