import { idSchema, MAX_UPLOAD_BYTES, PatchbayError } from "@patchbay/definitions";
import {
  PLATFORMS,
  verifySignature,
  type PlatformAgent,
  type PlatformRequest,
  type PlatformRoute,
} from "@patchbay/platforms";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { authenticate } from "../authenticate.ts";
import { createContext } from "../context.ts";
import type { TransportOptions } from "./transport-options.ts";
import { readJson } from "./read-json.ts";
import { reportError } from "./report-error.ts";

type Incoming = FastifyRequest<{ Params: { agentId: string }; Body: Buffer | undefined }>;

/** The routes whose shape another platform dictates. Give it a scope of its own: signatures need the raw body. */
export function addPlatformRoutes(app: FastifyInstance, { services, inFlight }: TransportOptions): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (_: FastifyRequest, body: Buffer) => body);

  for (const { path, routes } of PLATFORMS) {
    for (const route of routes) {
      const url = `${path}/:agentId${route.path ?? ""}`;
      const handler = (request: Incoming): Promise<object> => answer(route, request);
      if (route.isStream) app.route({ method: ["POST", "GET", "DELETE"], url, handler });
      // A platform's report of a long call is larger than any request of our own.
      else
        app.post(url, { bodyLimit: MAX_UPLOAD_BYTES }, (request: Incoming) =>
          inFlight.run(() => handler(request)),
        );
    }
  }

  async function answer(route: PlatformRoute, request: Incoming): Promise<object> {
    const agent = await identify(route, request);
    const work = (): Promise<object> => route.answer(agent, read(agent, request));
    return route.isStream ? work() : services.limits.run(agent.workspaceId, work);
  }

  async function identify(
    { signature, keyHeader }: PlatformRoute,
    request: Incoming,
  ): Promise<PlatformAgent> {
    if (signature) {
      return verifySignature(services.calls, signature, {
        agentId: request.params.agentId,
        header: header(request, signature.header),
        body: request.body ?? Buffer.alloc(0),
      });
    }
    const context = createContext(services, request);
    const key = keyHeader && header(request, keyHeader);
    const authorization = context.authorization ?? (key && `Bearer ${key}`);
    const { workspaceId } = await authenticate({ ...context, authorization }, "editor");
    const agentId = idSchema.safeParse(request.params.agentId).data;
    if (agentId === undefined) throw new PatchbayError("NOT_FOUND", "There is no agent with this id.");
    await services.catalog.agents.resolve(workspaceId, agentId);
    return { context: services.calls, workspaceId, agentId };
  }

  function read({ workspaceId }: PlatformAgent, request: Incoming): PlatformRequest {
    const { body, params, method, url, headers } = request;
    return {
      body: body && readJson(body),
      params,
      header: (name) => header(request, name),
      toWebRequest: () =>
        new Request(services.calls.publicUrl() + url, { method, headers: headers as Record<string, string> }),
      supervise: (work) =>
        inFlight
          .run(() => services.limits.run(workspaceId, work))
          .catch((error: unknown) => Promise.reject(new Error(reportError(error, request).message))),
    };
  }
}

function header({ headers }: Incoming, name: string): string | undefined {
  return headers[name.toLowerCase()]?.toString();
}
