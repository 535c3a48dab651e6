import { clientIdSchema, jsonValueSchema, PatchbayError } from "@patchbay/definitions";
import { z } from "zod";
import {
  endConversation,
  joinConversation,
  runTool,
  startConversation,
  type Conversation,
} from "./conversation.ts";
import type { Platform, PlatformAgent, PlatformRequest } from "./platform.ts";
import { readBody, text } from "./read-body.ts";

export const vapi: Platform = {
  name: "vapi",
  path: "/v1/platforms/vapi",
  routes: [{ keyHeader: "X-Vapi-Secret", answer: answerMessage }],
  describe: ({ url, headers, tools, config }) => ({
    missing: config.vapi ? null : "an assistant ID, for the assistant to start with the caller's userdata.",
    settings: [
      {
        where: "The server of the phone number, which gets no assistant of its own, and of the assistant",
        value: { url, headers },
      },
      {
        where: "The assistant's model.tools",
        value: tools.map((tool) => ({ type: "function", function: tool, server: { url, headers } })),
      },
    ],
  }),
};

const customerSchema = z.object({ number: text, sipUri: text, externalId: text }).nullish();
const lineSchema = z.object({ number: text, twilioPhoneNumber: text }).nullish();
const invocationSchema = z.object({
  name: text,
  arguments: jsonValueSchema.optional(),
  parameters: jsonValueSchema.optional(),
});

const messageSchema = z.object({
  type: z.string(),
  call: z.object({ id: text, type: text, customer: customerSchema, phoneNumber: lineSchema }).nullish(),
  chat: z.object({ id: text, sessionId: text }).nullish(),
  customer: customerSchema,
  phoneNumber: lineSchema,
  toolCallList: z
    .array(invocationSchema.extend({ id: clientIdSchema, function: invocationSchema.nullish() }))
    .max(100)
    .default([]),
  analysis: z.object({ summary: text }).nullish(),
  artifact: z.object({ messages: z.array(z.object({ role: text, message: text })).nullish() }).nullish(),
});
type Message = z.output<typeof messageSchema>;

const ANSWERS: Record<
  string,
  (agent: PlatformAgent, message: Message, conversation: Conversation) => Promise<object>
> = {
  async "tool-calls"(agent, { toolCallList }, conversation) {
    const call = await joinConversation(agent, conversation);
    const results = toolCallList.map(async ({ id: toolCallId, ...item }) => {
      const invocation = item.function ?? item;
      const name = invocation.name ?? "";
      const args = invocation.arguments ?? invocation.parameters;
      return { toolCallId, name, ...(await runTool(agent, call, { name, toolCallId, arguments: args })) };
    });
    return { results: await Promise.all(results) };
  },

  async "assistant-request"(agent, _, conversation) {
    const { config } = await agent.context.catalog.agents.resolve(agent.workspaceId, agent.agentId);
    const assistantId = config.platforms.vapi?.assistant_id;
    if (assistantId === undefined)
      throw new PatchbayError("BAD_REQUEST", "The live agent has no config.platforms.vapi.assistant_id.");
    return {
      assistantId,
      assistantOverrides: { variableValues: await startConversation(agent, conversation) },
    };
  },

  async "end-of-call-report"(agent, { analysis, artifact }, conversation) {
    const lines = (artifact?.messages ?? []).map(({ role, message }) => ({ role, text: message }));
    await endConversation(agent, conversation, { summary: analysis?.summary, lines });
    return {};
  },
};

const DIRECTIONS: Record<string, Conversation["direction"]> = {
  inboundPhoneCall: "inbound",
  outboundPhoneCall: "outbound",
};

/** Answers a message to a Vapi server URL. */
async function answerMessage(agent: PlatformAgent, request: PlatformRequest): Promise<object> {
  const { type } = readBody(z.object({ message: messageSchema.pick({ type: true }) }), request.body).message;
  if (!Object.hasOwn(ANSWERS, type)) return {};
  const { message } = readBody(z.object({ message: messageSchema }), request.body);
  const customer = message.customer ?? message.call?.customer;
  const line = message.phoneNumber ?? message.call?.phoneNumber;
  return ANSWERS[type]!(agent, message, {
    platform: vapi.name,
    ids: [message.call?.id ?? message.chat?.sessionId ?? message.chat?.id],
    contactKey: request.header("patchbay-contact-key") || customer?.externalId,
    humanNumber: customer?.number || customer?.sipUri,
    agentNumber: line?.number ?? line?.twilioPhoneNumber,
    direction: DIRECTIONS[message.call?.type ?? ""],
  });
}
