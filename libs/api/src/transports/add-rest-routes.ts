import { MAX_UPLOAD_BYTES } from "@patchbay/definitions";
import { isJsonObject } from "@patchbay/json";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { createContext } from "../context.ts";
import { PATH_PARAMETER } from "../route-meta.ts";
import { allowAnyOrigin, answerPreflights } from "./cors.ts";
import type { TransportOptions } from "./transport-options.ts";
import { listRoutes, type Route } from "./list-routes.ts";
import { toOpenApi } from "./openapi.ts";
import { readRestInput } from "./read-rest-input.ts";
import { ReplyEventStream } from "./reply-event-stream.ts";
import { reportError } from "./report-error.ts";

/** Serves each procedure at its REST address, by calling it directly. */
export function addRestRoutes(app: FastifyInstance, { router, services, inFlight }: TransportOptions): void {
  function call(route: Route, request: FastifyRequest, stream?: ReplyEventStream): Promise<unknown> {
    const input = readRestInput(route, request);
    const context = createContext(services, request, stream);
    // The console brings its session here for event streams, and for uploads. No such route sets a cookie.
    if (stream || route.takesUploads) context.browser = { request, answerHeaders: new Headers() };
    return inFlight.run(() => route.handle(context, { name: route.name, input, batchIndex: 0 }));
  }

  async function callStreaming(route: Route, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const stream = new ReplyEventStream(reply);
    try {
      stream.end("result", await call(route, request, stream));
    } catch (error) {
      if (!stream.started) throw error;
      stream.end("error", reportError(error, request).body);
    }
  }

  /** An answer that is a `csv` can also be had as the file itself. */
  async function download(route: Route, request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    const answer = await call(route, request);
    if (!isJsonObject(answer) || typeof answer.csv !== "string") return answer;
    return reply.type("text/csv; charset=utf-8").header("content-disposition", "attachment").send(answer.csv);
  }

  for (const route of listRoutes(router)) {
    app.route({
      method: route.method,
      url: route.path.replaceAll(PATH_PARAMETER, ":$1"),
      ...(route.takesUploads && { bodyLimit: MAX_UPLOAD_BYTES }),
      ...(route.takesCallToken && { onRequest: allowAnyOrigin }),
      handler: (request, reply) =>
        route.streams && request.headers.accept?.includes("text/event-stream")
          ? callStreaming(route, request, reply)
          : request.headers.accept === "text/csv"
            ? download(route, request, reply)
            : call(route, request),
    });
  }

  answerPreflights(app, listRoutes(router));

  let document: Promise<object> | undefined;
  app.get("/v1/openapi.json", () => (document ??= toOpenApi(router)));
}
