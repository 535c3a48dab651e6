import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { CallsContext } from "@patchbay/calls";
import type { ModelConfig } from "@patchbay/definitions";
import { connect, type Connection, type KeyOwner } from "./connect.ts";

export interface Model {
  config: ModelConfig;
  languageModel: LanguageModelV3;
  /** Providers quote the key in their errors. */
  redact(text: string): string;
}

// Imported on first use: together they take longer to load than the rest of the server.
const PROVIDERS: Record<
  ModelConfig["provider"],
  { baseUrl: string; create(name: string, connection: Connection): Promise<LanguageModelV3> }
> = {
  openai: {
    baseUrl: "https://api.openai.com/v1",
    create: async (name, connection) => (await import("@ai-sdk/openai")).createOpenAI(connection)(name),
  },
  anthropic: {
    baseUrl: "https://api.anthropic.com/v1",
    create: async (name, connection) => (await import("@ai-sdk/anthropic")).createAnthropic(connection)(name),
  },
  google: {
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    create: async (name, connection) =>
      (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(name),
  },
  "openai-compatible": {
    baseUrl: "",
    create: async (name, connection) =>
      (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
        name: "compatible",
        includeUsage: true,
        ...connection,
      })(name),
  },
};

/** A workspace's model behind its network guard. Throws if the key is gone or may not go to that host. */
export async function openModel(context: CallsContext, owner: KeyOwner, config: ModelConfig): Promise<Model> {
  const provider = PROVIDERS[config.provider];
  const { connection, redact } = await connect(context, owner, {
    ...config,
    base_url: config.base_url ?? provider.baseUrl,
  });
  return { config, languageModel: await provider.create(config.name, connection), redact };
}
