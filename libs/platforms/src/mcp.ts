import { randomUUID } from "node:crypto";
import type { Tool } from "@modelcontextprotocol/server";
import { endCallWith, type CallReference, type Toolbox } from "@patchbay/calls";
import { clientIdSchema, idSchema, PatchbayError } from "@patchbay/definitions";
import { countValues, getMember, type JsonValue } from "@patchbay/json";
import { joinConversation, runTool, type ToolAnswer } from "./conversation.ts";
import type { Platform, PlatformAgent, PlatformRequest } from "./platform.ts";
import { readBody } from "./read-body.ts";

export const mcp: Platform = {
  name: "mcp",
  path: "/mcp",
  routes: [{ isStream: true, answer: answerMessage }],
  describe: ({ url, headers }) => ({
    missing: null,
    settings: [{ where: "Your MCP client's list of servers", value: { type: "http", url, headers } }],
  }),
};

/** Ample for the protocol's own fields, in a batch of a hundred messages too. */
const MAX_PROTOCOL_VALUES = 2000;

/** Serves an agent's tools over Streamable HTTP. There are no sessions, so any server takes any request. */
async function answerMessage(agent: PlatformAgent, request: PlatformRequest): Promise<Response> {
  assertSmallEnvelope(request.body ?? null);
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
      const answer = await request.supervise(() =>
        callTool(agent, request, { joined, name, args: args as JsonValue | undefined }),
      );
      const isError = "error" in answer;
      return { content: [{ type: "text", text: isError ? answer.error : answer.result }], isError };
    });
    return server;
  });
  return handler.fetch(request.toWebRequest(), { parsedBody: request.body });
}

/** The MCP library makes an issue of every bad item in a message, and has no limit. It does not look into arguments. */
function assertSmallEnvelope(body: JsonValue): void {
  const messages = Array.isArray(body) ? body.slice(0, MAX_PROTOCOL_VALUES) : [body];
  const isCall = (message: JsonValue): boolean => getMember(message, "method") === "tools/call";
  const allArguments = new Set(
    messages.filter(isCall).map((call) => getMember(getMember(call, "params"), "arguments")),
  );
  if (countValues(body, { limit: MAX_PROTOCOL_VALUES, opaque: allArguments }) <= MAX_PROTOCOL_VALUES) return;
  throw new PatchbayError(
    "BAD_REQUEST",
    `An MCP request has at most ${MAX_PROTOCOL_VALUES} values beside a tool's arguments.`,
  );
}

async function toolboxOf(
  { context, workspaceId, agentId }: PlatformAgent,
  joined: CallReference | undefined,
): Promise<Toolbox> {
  const live = await context.catalog.agents.resolve(workspaceId, agentId);
  if (!joined) return context.toolboxes.of(live);
  return context.liveCalls.use(joined, async (call) => {
    await context.liveCalls.refresh(call);
    return context.toolboxes.of(call.assignment.agent);
  });
}

async function callTool(
  agent: PlatformAgent,
  request: PlatformRequest,
  { joined, name, args }: { joined: CallReference | undefined; name: string; args: JsonValue | undefined },
): Promise<ToolAnswer> {
  const key = readBody(clientIdSchema.optional(), request.header("idempotency-key"));
  const toolCall = { name, arguments: args, toolCallId: key };
  if (joined) return runTool(agent, joined, toolCall);
  const contactKey = request.header("patchbay-contact-key");
  const call = await joinConversation(agent, {
    platform: mcp.name,
    ids: [JSON.stringify([key ?? randomUUID(), contactKey])],
    contactKey,
  });
  const result = await runTool(agent, call, toolCall);
  await endCallWith(agent.context, call, { reason: "ended_by_platform" });
  return result;
}
