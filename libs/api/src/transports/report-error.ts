import type { FastifyReply, FastifyRequest } from "fastify";
import { ApiError, toApiError } from "../api-error.ts";
import { RETRY_AFTER_SECONDS } from "../workspace-limits.ts";

/** What to tell the client. A fault of ours is also logged, by route: the URL may name a person. */
export function reportError(error: unknown, request: FastifyRequest): ApiError {
  const reported = fromFastify(error, request) ?? toApiError(error);
  if (reported.status >= 500 && reported.cause) {
    request.log.error(
      { err: reported.cause, request_id: request.id, route: request.routeOptions.url },
      "A request failed",
    );
  }
  return reported;
}

export function sendError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const { status, body } = reportError(error, request);
  if (status === 401) reply.header("www-authenticate", "Bearer");
  if (status === 429 || status === 503) reply.header("retry-after", RETRY_AFTER_SECONDS);
  reply.code(status).send(body);
}

/** Fastify's own refusals, of a request that never reached a procedure. */
function fromFastify(error: unknown, request: FastifyRequest): ApiError | undefined {
  if (!(error instanceof Error && "statusCode" in error && "code" in error)) return undefined;
  if (error.code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    const { bodyLimit } = request.routeOptions;
    const message = `The request body exceeds the limit of ${bodyLimit / 2 ** 20} MiB (${bodyLimit} bytes).`;
    return new ApiError({ code: "PAYLOAD_TOO_LARGE", message });
  }
  if (error.code === "FST_ERR_BAD_URL") {
    return new ApiError({ code: "BAD_REQUEST", message: "The path is not valid percent-encoded UTF-8." });
  }
  return Number(error.statusCode) < 500
    ? new ApiError({ code: "BAD_REQUEST", message: error.message })
    : undefined;
}
