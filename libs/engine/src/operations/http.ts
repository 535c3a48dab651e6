import { readsOf, type OperationOf } from "@patchbay/definitions";
import { compileBody, compileHeaders, compileUrl, findHeader } from "@patchbay/templating";
import { compileAuth } from "../http/compile-auth.ts";
import { followRedirects } from "../http/follow-redirects.ts";
import { toRequest } from "../http/outgoing-request.ts";
import { readAnswer } from "../http/read-answer.ts";
import { sendRequest, type Send } from "../http/send-request.ts";
import { withRetry } from "../http/with-retry.ts";
import type { Runner } from "./runner.ts";

export function compileHttp(operation: OperationOf<"http">): Runner {
  const { config } = operation;
  const renderUrl = compileUrl(config.url, config.query);
  const renderHeaders = compileHeaders(config.headers);
  const renderBody = compileBody(config.body);
  const reads = readsOf(operation);
  // OAuth's credentials go to the token URL, not to the API.
  const sentReads = reads.filter(({ path }) => path[0] !== "auth" || config.auth?.type === "basic");

  let send: Send = sendRequest;
  if (config.follow_redirects) send = followRedirects(send);
  if (config.retry) send = withRetry(send, config.retry.attempts);
  if (config.auth)
    send = compileAuth(
      send,
      config.auth,
      reads.filter(({ path }) => path[0] === "auth"),
    );

  return async (run, step) => {
    const url = renderUrl(run);
    const headers = renderHeaders(run);
    const contentType = findHeader(headers, "content-type");
    const body = renderBody(run, contentType);
    if (body?.isJson && contentType === undefined) headers.push(["Content-Type", "application/json"]);
    const request = toRequest({ method: config.method, url, headers, body: body?.text ?? null });
    run.runSecrets.assertMayGo(run.runSecrets.carriedBy(sentReads), request);

    const answer = await send(request, {
      run,
      step,
      deadline: performance.now() + run.timeoutMs(operation),
      readOnly: config.read_only,
    });
    const { status } = answer;
    if (status >= 300 && status < 400) {
      const target = answer.headers.location ?? "no Location";
      run.redirectNote = `Step ${step.path} was answered with ${status} (to ${target}), which was not followed. Use that address, or set follow_redirects.`;
    }
    return { value: readAnswer(answer, config.accept_status), http: answer };
  };
}
