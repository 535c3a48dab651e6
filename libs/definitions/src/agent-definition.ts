import { findTokens } from "@patchbay/templating";
import { z } from "zod";
import {
  identifierSchema,
  idSchema,
  plainTextSchema,
  secondsSchema,
  secretNameIn,
  secretTokenSchema,
  templateSchema,
  timezoneSchema,
} from "./common-schemas.ts";
import { isFull } from "./patchbay-error.ts";
import { handoffContextSchema } from "./operations/operation.ts";
import { platformsSchema } from "./platforms.ts";

export const HOOKS = ["on_enter", "on_exit", "on_user_turn_completed"] as const;
export type Hook = (typeof HOOKS)[number];

const PROMPT_ROOTS = ["userdata", "vars", "system_vars"];

const promptSchema = templateSchema
  .superRefine((text, context) => {
    for (const { token } of findTokens(text)) {
      if (isFull(context)) return;
      if (PROMPT_ROOTS.includes(token.root) && token.name !== "system_vars.run_id") continue;
      const message = `'{{${token.name}}}' exists only in tools. A prompt or greeting reads ${PROMPT_ROOTS.join(", ")}.`;
      context.addIssue({ code: "custom", message });
    }
  })
  .default("");

const toolReferenceSchema = z.strictObject({ tool_id: idSchema });
const hookSchema = toolReferenceSchema.nullable().default(null);

const NEEDS_ADDRESS = { path: ["base_url"], message: "An openai-compatible model needs a base_url." };

function hasAddress({ provider, base_url }: { provider: string; base_url?: string | undefined }): boolean {
  return provider !== "openai-compatible" || base_url !== undefined;
}

export const modelSchema = z
  .strictObject({
    provider: z
      .enum(["openai", "anthropic", "google", "openai-compatible"])
      .describe("Whose wire format to speak."),
    name: z.string().min(1).describe("The provider's name for the model."),
    base_url: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe("Replaces the provider's own address. Required for `openai-compatible`."),
    api_key: secretTokenSchema.optional().describe("A `{{secrets.NAME}}` token."),
    timeout: secondsSchema(20, 120).describe("Seconds of silence after which the model counts as stalled."),
  })
  .refine(hasAddress, NEEDS_ADDRESS);
export type ModelConfig = z.output<typeof modelSchema>;

const speechFields = {
  ...modelSchema.shape,
  provider: z
    .enum(["openai", "deepgram", "elevenlabs", "openai-compatible"])
    .describe("Whose wire format to speak."),
  timeout: secondsSchema(15, 120).describe("Seconds to wait for one utterance or sentence."),
};

export const speechToTextSchema = z.strictObject(speechFields).refine(hasAddress, NEEDS_ADDRESS);
export type SpeechToText = z.output<typeof speechToTextSchema>;

export const textToSpeechSchema = z
  .strictObject({
    ...speechFields,
    voice: z
      .string()
      .regex(/^[\w+() -][\w+(). -]{0,255}$/, "Use the provider's id for the voice.")
      .optional()
      .describe("The provider's id for the voice."),
  })
  .refine(hasAddress, NEEDS_ADDRESS);
export type TextToSpeech = z.output<typeof textToSpeechSchema>;

export const voiceSchema = z.strictObject({
  language: z
    .string()
    .regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$/, "Use a language tag, such as en-US.")
    .default("en-US")
    .describe("The language of the call."),
  speech_to_text: speechToTextSchema
    .optional()
    .describe("Hears the person on a web call. Without it, they type."),
  text_to_speech: textToSpeechSchema
    .optional()
    .describe("Speaks on a web call. Without it, the person reads."),
  carrier: z
    .strictObject({
      tts_provider: z.string().max(64).optional().describe("Twilio's `ttsProvider`, such as `ElevenLabs`."),
      voice: z.string().max(256).optional().describe("That provider's name for the voice."),
    })
    .optional()
    .describe("The voice on the phone, where the carrier does the speaking."),
});

export const conversationSchema = z.strictObject({
  context: z
    .enum(["none", "summary", "transcript"])
    .default("none")
    .describe("What the model is shown of this person's earlier calls."),
  summary_limit: z
    .int()
    .min(0)
    .max(100)
    .default(10)
    .describe("How many of the newest summaries are shown, oldest first."),
  initialize_userdata: z
    .boolean()
    .default(true)
    .describe("Starts the bag from the contact record, unless `context` is `none`."),
  contact_write: z
    .enum(["merge", "replace"])
    .default("merge")
    .describe("Whether the record takes this call's writes, or becomes its final bag."),
  transient_keys: z
    .array(z.string())
    .default([])
    .describe("Keys that stay with the call and never reach the record."),
});

export const agentVarSchema = z.strictObject({
  name: identifierSchema.describe("Read as `{{vars.name}}`."),
  description: z.string().default("").describe("For whoever starts a call."),
  default: z.string().nullable().default(null).describe("Used when the call brings no value."),
  required: z.boolean().default(false).describe("Refuses a call that has no value for it."),
});

export const agentHandoffSchema = z.strictObject({
  name: identifierSchema.describe("The name of the tool that the model calls to hand over."),
  agent_id: idSchema.describe("The agent that takes over."),
  description: z.string().default("").describe("Tells the model when to hand over."),
  context: handoffContextSchema,
});

export const agentConfigSchema = z.strictObject({
  prompt: promptSchema.describe("The model's instructions. Rendered once, after `on_enter`."),
  greeting: promptSchema.describe("The first line, said word for word. Rendered once, after `on_enter`."),
  timezone: timezoneSchema.default("UTC").describe("The IANA time zone of the clock in `system_vars`."),
  vars: z.array(agentVarSchema).default([]).describe("Read-only strings that configure a call."),
  tools: z
    .array(toolReferenceSchema)
    .max(128)
    .default([])
    .describe("The published tools that the model may call."),
  on_enter: hookSchema.describe(
    "A tool that runs when the agent takes a call, before its prompt is rendered.",
  ),
  on_exit: hookSchema.describe(
    "A tool that runs when the agent hands over or the call ends. It may declare the arguments `transcript` and `summary`.",
  ),
  on_user_turn_completed: hookSchema.describe(
    "A tool that runs on each message, with the argument `user_message`.",
  ),
  handoffs: z.array(agentHandoffSchema).default([]).describe("Agents that the model may hand over to."),
  conversation: conversationSchema.prefault({}).describe("What is remembered from call to call."),
  model: modelSchema
    .nullable()
    .default(null)
    .describe("The language model. Only `external` calls work without one."),
  voice: voiceSchema
    .nullable()
    .default(null)
    .describe("How the agent hears and speaks on web and phone calls."),
  platforms: platformsSchema
    .default({})
    .describe("What Vapi, Retell or ElevenLabs need in order to use this agent."),
});
export type AgentConfig = z.output<typeof agentConfigSchema>;

const agentNameSchema = plainTextSchema.min(1).max(128).describe("Unique in the workspace.");

export const agentDefinitionSchema = z.strictObject({
  name: agentNameSchema,
  config: agentConfigSchema.prefault({}),
});
export type AgentDefinition = z.output<typeof agentDefinitionSchema>;

export const agentPatchSchema = z
  .strictObject({ name: agentNameSchema, config: agentConfigSchema })
  .partial();

/** The ids of an agent's tools and hooks, each once. */
export function toolIdsOf(config: AgentConfig): string[] {
  const references = [...config.tools, ...HOOKS.map((hook) => config[hook])];
  return [...new Set(references.flatMap((reference) => reference?.tool_id ?? []))];
}

export function loadsContactRecord({ conversation }: Pick<AgentConfig, "conversation">): boolean {
  return conversation.context !== "none" && conversation.initialize_userdata;
}

type Provider = Pick<ModelConfig | SpeechToText, "provider" | "base_url">;

const PROVIDER_URLS: Record<Provider["provider"], string> = {
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
  deepgram: "https://api.deepgram.com/v1",
  elevenlabs: "https://api.elevenlabs.io/v1",
  "openai-compatible": "",
};

/** Where the requests to a model or a speech service go. */
export function baseUrlOf({ provider, base_url }: Provider): string {
  return base_url ?? PROVIDER_URLS[provider];
}

/** The secrets that an agent names as keys, where in its config, and the provider that each is sent to. */
export function providerSecretsOf({
  model,
  voice,
  platforms,
}: AgentConfig): { name: string; path: string[]; provider: Provider | undefined }[] {
  const keys: [field: string, token: string | undefined, provider?: Provider | null][] = [
    ["model.api_key", model?.api_key, model],
    ["voice.speech_to_text.api_key", voice?.speech_to_text?.api_key, voice?.speech_to_text],
    ["voice.text_to_speech.api_key", voice?.text_to_speech?.api_key, voice?.text_to_speech],
    ["platforms.retell.api_key", platforms.retell?.api_key],
    ["platforms.elevenlabs.webhook_secret", platforms.elevenlabs?.webhook_secret],
  ];
  return keys.flatMap(([field, token, provider]) =>
    token === undefined
      ? []
      : { name: secretNameIn(token), path: field.split("."), provider: provider ?? undefined },
  );
}

/** The vars without which a call of this agent cannot start. */
export function neededVarsOf({ vars }: AgentConfig): string[] {
  return vars.filter((entry) => entry.required && entry.default === null).map(({ name }) => name);
}

/** MCP needs no setting, so nothing tells whether it is used. */
export function usesPlatforms({ platforms: { vapi, retell, elevenlabs } }: AgentConfig): boolean {
  return Boolean(vapi ?? retell ?? elevenlabs);
}

/** The vars for want of which another platform cannot start a call of this agent. */
export function varsThatPlatformsLack(config: AgentConfig): string[] {
  return neededVarsOf(config).filter((name) => !Object.hasOwn(config.platforms.vars ?? {}, name));
}
