import { getMember, toText } from "@patchbay/json";
import { z } from "zod";
import { endConversation, joinConversation, runTool, startConversation } from "./conversation.ts";
import type { Platform, PlatformAgent, PlatformRequest, Signature } from "./platform.ts";
import { readBody, text } from "./read-body.ts";

const signature: Signature = {
  header: "ElevenLabs-Signature",
  pattern: /^t=(?<time>\d+),v0=(?<digest>[0-9a-f]{64})$/i,
  millisecondsPerUnit: 1000,
  toleranceMs: 30 * 60_000,
  signed: (time, body) => [`${time}.`, body],
  keyIn: ({ elevenlabs }) => elevenlabs?.webhook_secret,
};

const platform = "elevenlabs";

const CALL_HEADERS = {
  "Patchbay-Conversation-Id": { variable_name: "system__conversation_id" },
  "Patchbay-Call-Sid": { variable_name: "system__call_sid" },
  "Patchbay-Caller-Id": { variable_name: "system__caller_id" },
};

export const elevenLabs: Platform = {
  name: platform,
  path: "/v1/platforms/elevenlabs",
  routes: [
    { path: "/start", answer: answerStart },
    { path: "/tools/:name", answer: answerTool },
    { path: "/end", signature, answer: answerEnd },
  ],
  describe: ({ url, headers, tools, config }) => ({
    missing: config.elevenlabs?.webhook_secret
      ? null
      : "a post-call webhook secret, without which the end of a call is refused.",
    settings: [
      {
        where: "The conversation initiation client data webhook",
        value: { url: `${url}/start`, request_headers: headers },
      },
      { where: "The post-call webhook", value: `${url}/end` },
      ...tools.map(({ name, description, parameters }) => ({
        where: `A webhook tool for ${name}`,
        value: {
          type: "webhook",
          name,
          description,
          api_schema: {
            url: `${url}/tools/${name}`,
            method: "POST",
            request_headers: { ...headers, ...CALL_HEADERS },
            request_body_schema: parameters,
          },
        },
      })),
    ],
  }),
};

/** Answers the webhook that fetches a conversation's initiation data. */
async function answerStart(agent: PlatformAgent, request: PlatformRequest): Promise<object> {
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
async function answerTool(agent: PlatformAgent, request: PlatformRequest): Promise<object> {
  const call = await joinConversation(agent, {
    platform,
    ids: [request.header("patchbay-conversation-id"), request.header("patchbay-call-sid")],
    contactKey: request.header("patchbay-contact-key"),
    humanNumber: request.header("patchbay-caller-id"),
  });
  return runTool(agent, call, { name: request.params.name ?? "", arguments: request.body });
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
async function answerEnd(agent: PlatformAgent, { body }: PlatformRequest): Promise<object> {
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
