import { randomUUID } from "node:crypto";
import { digestOf } from "@patchbay/calls";
import { jsonValueSchema } from "@patchbay/definitions";
import { z } from "zod";
import {
  endConversation,
  joinConversation,
  runForPlatform,
  startConversation,
  type Conversation,
  type PlatformAgent,
} from "./platform-call.ts";
import { readBody, toStrings, type PlatformRequest, type Signature } from "./platform-request.ts";

export const RETELL_SIGNATURE: Signature = {
  header: "X-Retell-Signature",
  pattern: /^v=(?<time>\d+),d=(?<digest>[0-9a-f]{64})$/i,
  millisecondsPerUnit: 1,
  toleranceMs: 5 * 60_000,
  signed: (time, body) => [body, time],
  keyIn: ({ retell }) => retell?.api_key,
};

const text = z.string().nullish();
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
export async function answerRetell(agent: PlatformAgent, { body }: PlatformRequest): Promise<object> {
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
  const {
    name,
    args = {},
    call,
  } = readBody(z.object({ name: z.string(), args: jsonValueSchema.optional(), call: callSchema }), body);
  const reference = await joinConversation(agent, toConversation(call));
  const { ok, text: result } = await runForPlatform(agent.context, reference, { name, arguments: args });
  return ok ? { result } : { error: result };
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
    platform: "retell",
    ids: [id],
    humanNumber: from_number,
    agentNumber: to_number,
    direction: "inbound",
  });
  return {
    call_inbound: { dynamic_variables: toStrings(variables), metadata: { patchbay_conversation: id } },
  };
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
    platform: "retell",
    ids: [call_id, metadata?.patchbay_conversation],
    contactKey: metadata?.contact_key,
    humanNumber,
    agentNumber,
    direction,
  };
}
