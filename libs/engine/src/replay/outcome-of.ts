import { isOutput, type Exchange, type Step, type TestOutcome, type Trace } from "@patchbay/definitions";
import { isJsonObject, type JsonObject } from "@patchbay/json";
import { isDefaultHeader } from "../http/outgoing-request.ts";

/**
 * What a test compares. It is read from the steps, since a live run's own `outputs` and `userdata` also hold what
 * the call added: the next agent after a handoff, and every key that the tool never touched.
 */
export function outcomeOf({ steps, error, llm_response }: Trace): TestOutcome {
  return {
    error,
    requests: steps.flatMap(requestsOf),
    outputs: steps.flatMap(outputOf),
    userdata: Object.fromEntries(steps.flatMap(({ published }) => Object.entries(published.userdata ?? {}))),
    llm_response,
  };
}

export function exchangesOf({ detail: { exchanges = [], request, response, failure } }: Step): Exchange[] {
  return request ? [...exchanges, { request, response, failure }] : exchanges;
}

function requestsOf(step: Step): TestOutcome["requests"] {
  const requests = exchangesOf(step).map(({ request: { method, url, headers, body } }) => ({
    method,
    url,
    headers: Object.fromEntries(Object.entries(headers).filter((header) => !isDefaultHeader(header))),
    body,
  }));
  // The order of a script's parallel requests depends on how fast each is answered.
  return step.kind === "code"
    ? requests.sort((a, b) => Number(a.url > b.url) - Number(a.url < b.url))
    : requests;
}

function outputOf(step: Step): JsonObject[] {
  const { kind, status, detail } = step;
  if (!isOutput(step) || status === "failed") return [];
  return [isJsonObject(detail.value) ? { kind, ...detail.value } : { kind, value: detail.value ?? null }];
}
