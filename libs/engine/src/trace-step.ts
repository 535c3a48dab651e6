import { MAX_TRACED_BODY_BYTES, type Exchange, type StepDetail } from "@patchbay/definitions";
import { toText, type JsonValue } from "@patchbay/json";
import { cutText } from "./cut-text.ts";
import { isCredentialHeader } from "./http/outgoing-request.ts";
import type { Redactor } from "./secrets/redactor.ts";
import type { RunSecrets } from "./secrets/run-secrets.ts";

/** Makes a step's detail fit to be stored and shown: no secret, and no body past its limit. */
export function traceDetail(
  { exchanges, value, console, branch, answer, host_error }: StepDetail,
  isHttp: boolean,
  secrets: RunSecrets,
): StepDetail {
  const traced = exchanges?.map((exchange) => traceExchange(exchange, secrets));
  const detail: StepDetail = (isHttp && traced?.pop()) || {};
  if (traced?.length) detail.exchanges = traced;
  if (value !== undefined) {
    const { body, body_cut } = traceBody(value, secrets.redactor);
    detail.value = body_cut ? `${toText(body)}… [cut at ${MAX_TRACED_BODY_BYTES} bytes]` : body;
  }
  if (console) detail.console = secrets.redactor.value(console);
  if (answer) detail.answer = traceBody(answer.body, secrets.redactor);
  if (host_error) detail.host_error = secrets.redactorFor("failure").value(host_error);
  if (branch) detail.branch = branch;
  return detail;
}

function traceExchange({ request, response, failure, timings }: Exchange, secrets: RunSecrets): Exchange {
  const { requestRedactor } = secrets;
  const redactor = secrets.redactorFor(response && response.status < 400 ? "shown" : "failure");
  return {
    request: {
      method: request.method,
      url: requestRedactor.text(request.url),
      headers: traceHeaders(request.headers, requestRedactor),
      ...traceBody(request.body, requestRedactor),
    },
    response: response && {
      status: response.status,
      headers: traceHeaders(response.headers, redactor),
      ...traceBody(response.body, redactor),
      ...(response.not_json && { not_json: true }),
    },
    ...(failure && { failure: { ...failure, message: redactor.text(failure.message) } }),
    timings,
  };
}

const ONLY_MASKS = /^(?:[A-Za-z]{1,12} )?(?:\[redacted:[^\]]+\])+$/;

function traceHeaders(headers: Record<string, string>, redactor: Redactor): Record<string, string> {
  let traced = redactor.value(headers);
  for (const name in traced) {
    if (isCredentialHeader(name) && !ONLY_MASKS.test(traced[name] ?? ""))
      traced = { ...traced, [name]: "[redacted]" };
  }
  return traced;
}

function traceBody<Body extends JsonValue>(
  raw: Body,
  redactor: Redactor,
): { body: Body | string; body_cut?: true } {
  const body = redactor.value(raw);
  if (mostBytesOf(body) <= MAX_TRACED_BODY_BYTES) return { body };
  const text = toText(body);
  const cut = cutText(text, MAX_TRACED_BODY_BYTES);
  return cut.length === text.length ? { body } : { body: cut, body_cut: true };
}

/** No less than the size of `value` as JSON, found at a fraction of the cost of serializing it. */
function mostBytesOf(value: JsonValue | undefined): number {
  // A character takes at most the 6 bytes of an escape, and a number 25; the rest is for punctuation.
  if (typeof value === "string") return value.length * 6 + 3;
  if (typeof value !== "object" || value === null) return 26;
  let bytes = 3;
  if (Array.isArray(value)) for (const element of value) bytes += mostBytesOf(element);
  else for (const key in value) bytes += mostBytesOf(key) + mostBytesOf(value[key]);
  return bytes;
}
