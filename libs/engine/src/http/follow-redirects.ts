import { splitUrl } from "@patchbay/templating";
import { OperationError } from "../operation-error.ts";
import type { RunSecrets } from "../secrets/run-secrets.ts";
import { isCredentialHeader, toRequest, type OutgoingRequest } from "./outgoing-request.ts";
import type { Answer, Send } from "./send-request.ts";

const MAX_HOPS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const BODY_HEADER = /^content-(type|encoding|language|location)$/i;

export function followRedirects(send: Send): Send {
  return async (first, attempt) => {
    let request = first;
    for (let hops = 0; ; hops++) {
      const answer = await send(request, attempt);
      if (!REDIRECTS.has(answer.status) || answer.headers.location === undefined) return answer;
      if (hops === MAX_HOPS)
        throw new OperationError("endpoint_error", `HTTP request was redirected more than ${MAX_HOPS} times`);
      request = nextHop(request, answer, attempt.run.runSecrets);
    }
  };
}

function nextHop(
  from: OutgoingRequest,
  { status, headers: { location = "" } }: Answer,
  secrets: RunSecrets,
): OutgoingRequest {
  const url = URL.parse(location, from.origin + from.target);
  const leavesOrigin = url?.origin !== from.origin;
  const holdsSecret = (text: string): boolean =>
    leavesOrigin && secrets.requestRedactor.find(text).length > 0;
  // The Fetch standard's rules.
  const becomesGet = status === 303 || (status <= 302 && from.method === "POST");
  const keepsBody = !becomesGet && !holdsSecret(from.body ?? "");
  const headers = from.headers.filter(
    ([name, value]) =>
      (keepsBody || !BODY_HEADER.test(name)) &&
      !holdsSecret(value) &&
      !(leavesOrigin && isCredentialHeader(name)),
  );
  const request = toRequest({
    method: becomesGet ? "GET" : from.method,
    url: splitUrl(url?.href ?? ""),
    headers,
    body: keepsBody ? from.body : null,
  });
  secrets.assertMayGo(secrets.foundIn(location, from.origin), request);
  return request;
}
