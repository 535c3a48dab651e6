import { getMember, toText } from "@patchbay/json";
import { z } from "zod";
import {
  endConversation,
  joinConversation,
  runForPlatform,
  startConversation,
  type PlatformAgent,
} from "./platform-call.ts";
import { readBody, type PlatformRequest, type Signature } from "./platform-request.ts";

export const ELEVENLABS_SIGNATURE: Signature = {
  header: "ElevenLabs-Signature",
  pattern: /^t=(?<time>\d+),v0=(?<digest>[0-9a-f]{64})$/i,
  millisecondsPerUnit: 1000,
  toleranceMs: 30 * 60_000,
  signed: (time, body) => [`${time}.`, body],
  keyIn: ({ elevenlabs }) => elevenlabs?.webhook_secret,
};

const platform = "elevenlabs";
const text = z.string().nullish();

/** Answers the webhook that fetches a conversation's initiation data. */
export async function answerElevenLabsStart(agent: PlatformAgent, request: PlatformRequest): Promise<object> {
  const start = readBody(
    z.object({ conversation_id: text, call_sid: text, caller_id: text, called_number: text }),
    request.body,
  );
  const { config } = await agent.context.catalog.agents.resolve(agent.workspaceId, agent.agentId);
  const values = await startConversation(agent, {
    platform,
    ids: [start.conversation_id, start.call_sid],
    humanNumber: start.caller_id,
    agentNumber: start.called_number,
    direction: "inbound",
  });
  const declared = Object.entries(config.platforms.elevenlabs?.dynamic_variables ?? {});
  const dynamic_variables = Object.fromEntries(
    declared.map(([name, fallback]) => [name, toText(getMember(values, name)) || fallback]),
  );
  return { type: "conversation_initiation_client_data", dynamic_variables };
}

/** Answers a server tool, whose body is only its arguments. */
export async function answerElevenLabsTool(
  agent: PlatformAgent,
  request: PlatformRequest,
  name: string,
): Promise<object> {
  const call = await joinConversation(agent, {
    platform,
    ids: [request.header("patchbay-conversation-id"), request.header("patchbay-call-sid")],
    contactKey: request.header("patchbay-contact-key"),
    humanNumber: request.header("patchbay-caller-id"),
  });
  const { ok, text: result } = await runForPlatform(agent.context, call, { name, arguments: request.body });
  return ok ? { result } : { error: result };
}

const reportSchema = z.object({
  conversation_id: z.string(),
  transcript: z.array(z.object({ role: text, message: text })).nullish(),
  analysis: z.object({ transcript_summary: text }).nullish(),
  metadata: z
    .object({ phone_call: z.object({ call_sid: text, external_number: text, agent_number: text }).nullish() })
    .nullish(),
});

/** Takes the post-call webhook. */
export async function answerElevenLabsEnd(agent: PlatformAgent, { body }: PlatformRequest): Promise<object> {
  if (readBody(z.object({ type: z.string() }), body).type !== "post_call_transcription") return {};
  const { conversation_id, transcript, analysis, metadata } = readBody(
    z.object({ data: reportSchema }),
    body,
  ).data;
  const { call_sid, external_number, agent_number } = metadata?.phone_call ?? {};
  await endConversation(
    agent,
    { platform, ids: [conversation_id, call_sid], humanNumber: external_number, agentNumber: agent_number },
    {
      summary: analysis?.transcript_summary,
      lines: (transcript ?? []).map(({ role, message }) => ({ role, text: message })),
    },
  );
  return {};
}
