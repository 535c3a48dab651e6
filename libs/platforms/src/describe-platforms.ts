import type { PlatformSetup } from "@patchbay/definitions";
import type { PlatformAgent } from "./platform-call.ts";

const BEARER = { Authorization: "Bearer <an editor API key>" };

/** What to paste where on each platform, for an agent's live version. */
export async function describePlatforms({
  context,
  workspaceId,
  agentId,
}: PlatformAgent): Promise<PlatformSetup[]> {
  const agent = await context.catalog.agents.resolve(workspaceId, agentId);
  const { offered } = await context.toolboxes.of(agent);
  const { platforms } = agent.config;
  const [vapi, retell, elevenlabs] = ["vapi", "retell", "elevenlabs"].map(
    (name) => `${context.publicUrl()}/v1/platforms/${name}/${agentId}`,
  ) as [string, string, string];
  const mcp = `${context.publicUrl()}/mcp/${agentId}`;
  const vapiServer = { url: vapi, headers: BEARER };
  const elevenLabsHeaders = {
    ...BEARER,
    "Patchbay-Conversation-Id": { variable_name: "system__conversation_id" },
    "Patchbay-Call-Sid": { variable_name: "system__call_sid" },
    "Patchbay-Caller-Id": { variable_name: "system__caller_id" },
  };
  return [
    {
      platform: "mcp",
      url: mcp,
      missing: null,
      settings: [
        { where: "Your MCP client's list of servers", value: { type: "http", url: mcp, headers: BEARER } },
      ],
    },
    {
      platform: "vapi",
      url: vapi,
      missing: platforms.vapi
        ? null
        : "vapi.assistant_id, for the assistant to start with the caller's userdata.",
      settings: [
        {
          where: "The server of the phone number, which gets no assistant of its own, and of the assistant",
          value: vapiServer,
        },
        {
          where: "The assistant's model.tools",
          value: offered.map((tool) => ({ type: "function", function: tool, server: vapiServer })),
        },
      ],
    },
    {
      platform: "retell",
      url: retell,
      missing: platforms.retell ? null : "retell.api_key, without which every request is refused.",
      settings: [
        { where: "The number's inbound webhook URL, and the agent's webhook URL", value: retell },
        {
          where: "The Retell LLM's general_tools",
          value: offered.map((tool) => ({
            type: "custom",
            ...tool,
            url: retell,
            speak_after_execution: true,
          })),
        },
      ],
    },
    {
      platform: "elevenlabs",
      url: elevenlabs,
      missing: platforms.elevenlabs?.webhook_secret
        ? null
        : "elevenlabs.webhook_secret, without which the end of a call is refused.",
      settings: [
        {
          where: "The conversation initiation client data webhook",
          value: { url: `${elevenlabs}/start`, request_headers: BEARER },
        },
        { where: "The post-call webhook", value: `${elevenlabs}/end` },
        ...offered.map(({ name, description, parameters }) => ({
          where: `A webhook tool for ${name}`,
          value: {
            type: "webhook",
            name,
            description,
            api_schema: {
              url: `${elevenlabs}/tools/${name}`,
              method: "POST",
              request_headers: elevenLabsHeaders,
              request_body_schema: parameters,
            },
          },
        })),
      ],
    },
  ];
}
