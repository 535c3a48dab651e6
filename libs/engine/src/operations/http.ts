import {
  isOptionalArgument,
  isWrite,
  readsOf,
  type OperationOf,
  type ToolDefinition,
} from "@patchbay/definitions";
import {
  compileBody,
  compileHeaders,
  compileUrl,
  findHeader,
  missingValueError,
  type Token,
} from "@patchbay/templating";
import { compileAnswerMasking } from "../compile-publish.ts";
import { compileAuth } from "../http/compile-auth.ts";
import { followRedirects } from "../http/follow-redirects.ts";
import { toRequest } from "../http/outgoing-request.ts";
import { readAnswer } from "../http/read-answer.ts";
import { sendRequest, type Send } from "../http/send-request.ts";
import { withRetry } from "../http/with-retry.ts";
import type { Runner } from "./runner.ts";

export function compileHttp(operation: OperationOf<"http">, tool: ToolDefinition): Runner {
  const { config } = operation;
  const isOptional = optionalArgumentsOf(tool);
  const renderUrl = compileUrl(config.url, config.query, isOptional);
  const renderHeaders = compileHeaders(config.headers, isOptional);
  const renderBody = compileBody(config.body, {
    purpose: !isWrite(config) ? "read" : config.method === "PATCH" ? "patch" : "write",
    isOptionalArgument: isOptional,
  });
  const maskAnswers = compileAnswerMasking(operation.publish_fields);
  const reads = readsOf(operation);
  // OAuth's credentials go to the token URL, not to the API.
  const sentReads = reads.filter(({ path }) => path[0] !== "auth" || config.auth?.type === "basic");

  const neededReads = reads.filter(({ path }) => path[0] !== "body" || !isWrite(config));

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
    const gap = run.findGap(neededReads);
    if (gap) throw missingValueError(gap, "the request");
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
      accepted: config.accept_status,
    }).finally(() => maskAnswers(run, step));
    const { status } = answer;
    if (status >= 300 && status < 400) {
      const target = answer.headers.location ?? "no Location";
      run.redirectNote = `Step ${step.path} was answered with ${status} (to ${target}), which was not followed. Use that address, or set follow_redirects.`;
    }
    const value = readAnswer(answer, config);
    // A redirect that led to an answer, or a retry under the same key, settles what came before it.
    if (status < 400)
      for (const write of run.writes)
        if (write.step === step && write.outcome === "unknown") write.outcome = "succeeded";
    return { value, http: answer };
  };
}

/** A URL asks on each run, so each answer is kept. */
function optionalArgumentsOf({ json_schema }: ToolDefinition): (token: Token) => boolean {
  const known = new Map<Token, boolean>();
  return (token) => {
    if (!known.has(token))
      known.set(token, token.root === "args" && isOptionalArgument(json_schema, [token.key, ...token.rest]));
    return known.get(token) === true;
  };
}
