import { randomUUID } from "node:crypto";
import type { Tool } from "@modelcontextprotocol/server";
import { endCallWith, type CallReference, type Toolbox } from "@patchbay/calls";
import { clientIdSchema, idSchema } from "@patchbay/definitions";
import type { JsonValue } from "@patchbay/json";
import type { FoldedResult } from "./fold-result.ts";
import { joinConversation, runForPlatform, type PlatformAgent } from "./platform-call.ts";
import { readBody, type PlatformRequest } from "./platform-request.ts";

export interface McpRequest extends PlatformRequest {
  /** Without its body, which is parsed already. */
  web: Request;
  /** Wraps the work, which goes on after the answer has begun to stream. It rejects only with what a client may see. */
  supervise: <Result>(work: () => Promise<Result>) => Promise<Result>;
}

/** Serves an agent's tools over Streamable HTTP. There are no sessions, so any server takes any request. */
export async function answerMcp(agent: PlatformAgent, request: McpRequest): Promise<Response> {
  const { createMcpHandler, ProtocolError, ProtocolErrorCode, Server } =
    await import("@modelcontextprotocol/server");
  const callId = readBody(idSchema.optional(), request.header("patchbay-call-id"));
  const joined = callId === undefined ? undefined : { workspaceId: agent.workspaceId, id: callId };
  const { offered, byName } = await toolboxOf(agent, joined);

  const handler = createMcpHandler(() => {
    const server = new Server({ name: "patchbay", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({
      tools: offered.map(({ name, description, parameters }) => ({
        name,
        description,
        inputSchema: parameters as Tool["inputSchema"],
      })),
    }));
    server.setRequestHandler("tools/call", async ({ params: { name, arguments: args } }) => {
      if (!joined && !byName.has(name))
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool named '${name}'.`);
      const { ok, text } = await request.supervise(() =>
        callTool(agent, request, { joined, name, args: args as JsonValue | undefined }),
      );
      return { content: [{ type: "text", text }], isError: !ok };
    });
    return server;
  });
  return handler.fetch(request.web, { parsedBody: request.body });
}

async function toolboxOf(
  { context, workspaceId, agentId }: PlatformAgent,
  joined: CallReference | undefined,
): Promise<Toolbox> {
  const live = await context.catalog.agents.resolve(workspaceId, agentId);
  if (!joined) return context.toolboxes.of(live);
  return context.liveCalls.use(joined, async (call) => {
    await context.liveCalls.refresh(call);
    return context.toolboxes.of(call.stage.agent);
  });
}

async function callTool(
  agent: PlatformAgent,
  request: PlatformRequest,
  { joined, name, args }: { joined: CallReference | undefined; name: string; args: JsonValue | undefined },
): Promise<FoldedResult> {
  const key = readBody(clientIdSchema.optional(), request.header("idempotency-key"));
  const toolCall = { name, arguments: args, toolCallId: key, mustMatch: true };
  if (joined) return runForPlatform(agent.context, joined, toolCall);
  const contactKey = request.header("patchbay-contact-key");
  const call = await joinConversation(agent, {
    platform: "mcp",
    ids: [JSON.stringify([key ?? randomUUID(), contactKey])],
    contactKey,
  });
  const result = await runForPlatform(agent.context, call, toolCall);
  await endCallWith(agent.context, call, { reason: "ended_by_platform" });
  return result;
}
