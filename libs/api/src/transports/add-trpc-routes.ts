import { MAX_UPLOAD_BYTES } from "@patchbay/definitions";
import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { TRPC_ERROR_CODES_BY_KEY } from "@trpc/server/rpc";
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest, RouteOptions } from "fastify";
import { withPeople } from "../console/console-router.ts";
import { createContext } from "../context.ts";
import { RETRY_AFTER_SECONDS } from "../workspace-limits.ts";
import { listRoutes } from "./list-routes.ts";
import type { TransportOptions } from "./transport-options.ts";
import { readJson } from "./read-json.ts";
import { reportError } from "./report-error.ts";

const ENDPOINT = "/trpc";
const MAX_BATCH_SIZE = 100;

export function addTrpcRoutes(app: FastifyInstance, { router, services, inFlight }: TransportOptions): void {
  const served = withPeople(router);
  const options: Omit<RouteOptions, "url"> = {
    method: ["GET", "POST"],
    errorHandler: sendTrpcError,
    handler: (request) =>
      inFlight.run(() =>
        fetchRequestHandler({
          endpoint: ENDPOINT,
          router: served,
          req: toFetchRequest(request),
          maxBatchSize: MAX_BATCH_SIZE,
          // Lets a client send a query whose input is too long for a URL.
          allowMethodOverride: true,
          createContext: ({ resHeaders }) => ({
            ...createContext(services, request),
            browser: { request, answerHeaders: resHeaders },
          }),
          responseMeta: ({ errors }) => ({
            headers: new Headers(
              errors.some(({ code }) => code === "TOO_MANY_REQUESTS")
                ? { "retry-after": RETRY_AFTER_SECONDS }
                : {},
            ),
          }),
          onError: ({ error }) => void reportError(error, request),
        }),
      ),
  };
  app.route({ ...options, url: `${ENDPOINT}/:procedures` });
  for (const { name, takesUploads } of listRoutes(router)) {
    if (takesUploads) app.route({ ...options, url: `${ENDPOINT}/${name}`, bodyLimit: MAX_UPLOAD_BYTES });
  }
}

/** tRPC parses with `JSON.parse`, so it gets text that `readJson` has already made safe for that. */
function toFetchRequest({ url: target, method, body, headers }: FastifyRequest): Request {
  const url = new URL(target, "http://localhost");
  const input = readJson(url.searchParams.get("input") ?? "");
  if (input !== undefined) url.searchParams.set("input", JSON.stringify(input));
  const accept = headers["trpc-accept"];
  return new Request(url, {
    method,
    headers: {
      "content-type": "application/json",
      ...(typeof accept === "string" && { "trpc-accept": accept }),
    },
    body: method === "POST" ? JSON.stringify(body ?? {}) : null,
  });
}

/** A refusal before tRPC saw the request, in the shape that its clients read. */
function sendTrpcError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { status, code, message } = reportError(error, request);
  reply
    .code(status)
    .send({ error: { message, code: TRPC_ERROR_CODES_BY_KEY[code], data: { code, httpStatus: status } } });
}
