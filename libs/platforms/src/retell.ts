import { randomUUID } from "node:crypto";
import { digestOf } from "@patchbay/calls";
import { jsonValueSchema } from "@patchbay/definitions";
import { toText } from "@patchbay/json";
import { z } from "zod";
import {
  endConversation,
  joinConversation,
  runTool,
  startConversation,
  type Conversation,
} from "./conversation.ts";
import type { Platform, PlatformAgent, PlatformRequest, Signature } from "./platform.ts";
import { readBody, text } from "./read-body.ts";

const signature: Signature = {
  header: "X-Retell-Signature",
  pattern: /^v=(?<time>\d+),d=(?<digest>[0-9a-f]{64})$/i,
  millisecondsPerUnit: 1,
  toleranceMs: 5 * 60_000,
  signed: (time, body) => [body, time],
  keyIn: (config) => config.retell?.api_key,
};

export const retell: Platform = {
  name: "retell",
  path: "/v1/platforms/retell",
  routes: [{ signature, answer: answerWebhook }],
  describe: ({ url, tools, config }) => ({
    missing: config.retell ? null : "a Retell API key, without which every request is refused.",
    settings: [
      { where: "The number's inbound webhook URL, and the agent's webhook URL", value: url },
      {
        where: "The Retell LLM's general_tools",
        value: tools.map((tool) => ({ type: "custom", ...tool, url, speak_after_execution: true })),
      },
    ],
  }),
};

const numberFields = { from_number: text, to_number: text };
const callSchema = z.object({
  call_id: z.string(),
  ...numberFields,
  direction: z.enum(["inbound", "outbound"]).optional().catch(undefined),
  metadata: z.object({ contact_key: text, patchbay_conversation: text }).nullish().catch(undefined),
  transcript_object: z.array(z.object({ role: text, content: text })).nullish(),
  call_analysis: z.object({ call_summary: text }).nullish(),
});

/** Answers a custom function, the inbound webhook or an event of a Retell agent. */
async function answerWebhook(agent: PlatformAgent, { body }: PlatformRequest): Promise<object> {
  const { event } = readBody(z.object({ event: text }), body);
  if (!event) return answerFunction(agent, body);
  if (event === "call_inbound") return answerInbound(agent, body);
  // The summary comes later than the end, with `call_analyzed`.
  if (event === "call_ended" || event === "call_analyzed") {
    const { call } = readBody(z.object({ call: callSchema }), body);
    const lines = (call.transcript_object ?? []).map(({ role, content }) => ({ role, text: content }));
    await endConversation(agent, toConversation(call), { summary: call.call_analysis?.call_summary, lines });
  }
  return {};
}

async function answerFunction(agent: PlatformAgent, body: unknown): Promise<object> {
  const schema = z.object({ name: z.string(), args: jsonValueSchema.optional(), call: callSchema });
  const { name, args = {}, call } = readBody(schema, body);
  return runTool(agent, await joinConversation(agent, toConversation(call)), { name, arguments: args });
}

/** The call has no id yet, so it gets one of ours, which Retell sends back in its metadata. */
async function answerInbound(agent: PlatformAgent, body: unknown): Promise<object> {
  const schema = z.object({
    event_timestamp: z.number().nullish(),
    call_inbound: z.object({ call_id: text, ...numberFields }),
  });
  const {
    event_timestamp,
    call_inbound: { call_id, from_number = null, to_number = null },
  } = readBody(schema, body);
  const id =
    call_id ?? (event_timestamp ? digestOf([event_timestamp, from_number, to_number]) : randomUUID());
  const variables = await startConversation(agent, {
    platform: retell.name,
    ids: [id],
    humanNumber: from_number,
    agentNumber: to_number,
    direction: "inbound",
  });
  const dynamic_variables = Object.fromEntries(
    Object.entries(variables).map(([key, value]) => [key, toText(value)]),
  );
  return { call_inbound: { dynamic_variables, metadata: { patchbay_conversation: id } } };
}

function toConversation({
  call_id,
  from_number,
  to_number,
  direction,
  metadata,
}: z.output<typeof callSchema>): Conversation {
  const [humanNumber, agentNumber] =
    direction === "outbound" ? [to_number, from_number] : [from_number, to_number];
  return {
    platform: retell.name,
    ids: [call_id, metadata?.patchbay_conversation],
    contactKey: metadata?.contact_key,
    humanNumber,
    agentNumber,
    direction,
  };
}
