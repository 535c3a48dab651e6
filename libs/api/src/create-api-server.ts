import { MAX_REQUEST_BYTES, PatchbayError } from "@patchbay/definitions";
import type { AnyTRPCRouter } from "@trpc/server";
import {
  fastify,
  LogController,
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyRequest,
} from "fastify";
import type { Services } from "./context.ts";
import { discardLargeBody } from "./transports/discard-large-body.ts";
import { InFlight } from "./transports/in-flight.ts";
import { addPlatformRoutes } from "./transports/add-platform-routes.ts";
import { readJson } from "./transports/read-json.ts";
import { sendError } from "./transports/report-error.ts";
import { addRestRoutes } from "./transports/add-rest-routes.ts";
import { addTrpcRoutes } from "./transports/add-trpc-routes.ts";
import { appRouter } from "./router.ts";

interface ApiServerOptions {
  logger?: FastifyBaseLogger;
  genReqId?: () => string;
  router?: AnyTRPCRouter;
}

export interface ApiServer {
  /** Not yet listening, so that more routes can be added. */
  app: FastifyInstance;
  /** Refuses new requests, finishes those under way, then closes the port. */
  close(): Promise<void>;
}

/** Node's limit on a request's head: a parameter that is too long gets its schema's refusal, not a 404. */
const MAX_PARAMETER_LENGTH = 16 * 1024;
/** How long the last answers get to reach their clients. */
const FLUSH_MS = 1000;

export function createApiServer(
  services: Services,
  { logger, genReqId, router = appRouter }: ApiServerOptions = {},
): ApiServer {
  const app = fastify({
    loggerInstance: logger,
    // A URL may name a person, and a logger for each request costs time on every run.
    logController: new LogController({ disableRequestLogging: true }),
    childLoggerFactory: (parent) => parent,
    genReqId,
    bodyLimit: MAX_REQUEST_BYTES,
    routerOptions: { maxParamLength: MAX_PARAMETER_LENGTH, ignoreTrailingSlash: true },
    return503OnClosing: false,
    frameworkErrors: sendError,
  });

  // Whatever its Content-Type, since `curl -d` calls JSON a form.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (_: FastifyRequest, body: Buffer) =>
    readJson(body),
  );
  app.addHook("onError", discardLargeBody);
  app.setErrorHandler(sendError);
  app.setNotFoundHandler(({ method, url }) => {
    throw new PatchbayError(
      "NOT_FOUND",
      `There is no route ${method} ${url.split("?")[0]}. See /v1/openapi.json.`,
    );
  });

  const inFlight = new InFlight();
  addRestRoutes(app, { router, services, inFlight });
  void app.register(async (scope) => addPlatformRoutes(scope, { router, services, inFlight }));
  addTrpcRoutes(app, { router, services, inFlight });

  return {
    app,
    async close() {
      await inFlight.drain();
      const cutOff = setTimeout(() => app.server.closeAllConnections(), FLUSH_MS);
      await app.close();
      clearTimeout(cutOff);
    },
  };
}
