import * as platforms from "@patchbay/platforms";
import { idSchema, MAX_UPLOAD_BYTES, PatchbayError } from "@patchbay/definitions";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { authenticate } from "../authenticate.ts";
import { createContext } from "../context.ts";
import type { TransportOptions } from "./transport-options.ts";
import { readJson } from "./read-json.ts";
import { reportError } from "./report-error.ts";

type Incoming = FastifyRequest<{ Params: { agentId: string; name?: string }; Body: Buffer | undefined }>;
type Identify = (request: Incoming) => Promise<platforms.PlatformAgent>;
type Answer = (
  agent: platforms.PlatformAgent,
  request: platforms.PlatformRequest,
  name: string,
) => Promise<object>;

/** The routes whose shape another platform dictates. Give it a scope of its own: signatures need the raw body. */
export function addPlatformRoutes(app: FastifyInstance, { services, inFlight }: TransportOptions): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (_: FastifyRequest, body: Buffer) => body);

  const byKey: Identify = async (request) => {
    const context = createContext(services, request);
    const vapiSecret = header(request, "x-vapi-secret");
    const authorization = context.authorization ?? (vapiSecret && `Bearer ${vapiSecret}`);
    const { workspaceId } = await authenticate({ ...context, authorization }, "editor");
    const agentId = idSchema.safeParse(request.params.agentId).data;
    if (agentId === undefined) throw new PatchbayError("NOT_FOUND", "There is no agent with this id.");
    await services.catalog.agents.resolve(workspaceId, agentId);
    return { context: services.calls, workspaceId, agentId };
  };
  const bySignature =
    (signature: platforms.Signature): Identify =>
    (request) =>
      platforms.verifySignature(services.calls, signature, {
        agentId: request.params.agentId,
        header: header(request, signature.header.toLowerCase()),
        body: request.body ?? Buffer.alloc(0),
      });

  const add = (path: string, identify: Identify, answer: Answer): void => {
    // A platform's report of a long call is larger than any request of our own.
    app.post(`/v1/platforms/${path}`, { bodyLimit: MAX_UPLOAD_BYTES }, (request: Incoming) =>
      inFlight.run(async () => {
        const agent = await identify(request);
        return services.limits.run(agent.workspaceId, () =>
          answer(agent, read(request), request.params.name ?? ""),
        );
      }),
    );
  };
  add("vapi/:agentId", byKey, platforms.answerVapi);
  add("retell/:agentId", bySignature(platforms.RETELL_SIGNATURE), platforms.answerRetell);
  add("elevenlabs/:agentId/start", byKey, platforms.answerElevenLabsStart);
  add("elevenlabs/:agentId/tools/:name", byKey, platforms.answerElevenLabsTool);
  add("elevenlabs/:agentId/end", bySignature(platforms.ELEVENLABS_SIGNATURE), platforms.answerElevenLabsEnd);

  app.route({
    method: ["POST", "GET", "DELETE"],
    url: "/mcp/:agentId",
    async handler(request: Incoming) {
      const agent = await byKey(request);
      const { method, url, headers } = request;
      const web = new Request(services.calls.publicUrl() + url, {
        method,
        headers: headers as Record<string, string>,
      });
      const supervise = <Result>(work: () => Promise<Result>): Promise<Result> =>
        inFlight
          .run(() => services.limits.run(agent.workspaceId, work))
          .catch((error: unknown) => Promise.reject(new Error(reportError(error, request).message)));
      return platforms.answerMcp(agent, { ...read(request), web, supervise });
    },
  });
}

function read(request: Incoming): platforms.PlatformRequest {
  return { body: request.body && readJson(request.body), header: (name) => header(request, name) };
}

function header({ headers }: Incoming, name: string): string | undefined {
  return headers[name]?.toString();
}
