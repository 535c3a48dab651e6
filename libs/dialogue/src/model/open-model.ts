import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { CallsContext } from "@patchbay/calls";
import { baseUrlOf, type ModelConfig } from "@patchbay/definitions";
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
  (name: string, connection: Connection) => Promise<LanguageModelV3>
> = {
  openai: async (name, connection) => (await import("@ai-sdk/openai")).createOpenAI(connection)(name),
  anthropic: async (name, connection) =>
    (await import("@ai-sdk/anthropic")).createAnthropic(connection)(name),
  google: async (name, connection) =>
    (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(name),
  "openai-compatible": async (name, connection) =>
    (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
      name: "compatible",
      includeUsage: true,
      ...connection,
    })(name),
};

/** A workspace's model behind its network guard. Throws if the key is gone or may not go to that host. */
export async function openModel(context: CallsContext, owner: KeyOwner, config: ModelConfig): Promise<Model> {
  const { connection, redact } = await connect(context, owner, { ...config, base_url: baseUrlOf(config) });
  return { config, languageModel: await PROVIDERS[config.provider](config.name, connection), redact };
}
