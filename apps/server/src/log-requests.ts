import type { FastifyInstance } from "fastify";
import type { Settings } from "./settings.ts";

/** Gives each answer its request's id. At `debug`, also logs each request, by its route: a URL may name a person. */
export function logRequests(app: FastifyInstance, level: Settings["logLevel"]): void {
  app.addHook("onRequest", (request, reply, done) => {
    reply.header("x-request-id", request.id);
    done();
  });
  if (level !== "debug") return;
  app.addHook("onResponse", ({ id, method, routeOptions, log }, { statusCode, elapsedTime }, done) => {
    log.debug(
      {
        request_id: id,
        method,
        route: routeOptions.url,
        status: statusCode,
        duration_ms: Math.round(elapsedTime),
      },
      "Answered",
    );
    done();
  });
}
