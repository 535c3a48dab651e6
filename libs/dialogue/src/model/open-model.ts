import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { CallsContext } from "@patchbay/calls";
import { secretNameIn, type ModelConfig } from "@patchbay/definitions";
import { assertHostAllowed, missingSecretError, Redactor, type Secrets } from "@patchbay/engine";

export interface Model {
  config: ModelConfig;
  languageModel: LanguageModelV3;
  /** Providers quote the key in their errors. */
  redact(text: string): string;
}

interface Connection {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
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
export async function openModel(
  { catalog }: CallsContext,
  { workspaceId, secretsRevision }: { workspaceId: string; secretsRevision?: number | undefined },
  config: ModelConfig,
): Promise<Model> {
  const provider = PROVIDERS[config.provider];
  const baseURL = config.base_url ?? provider.baseUrl;
  const name = config.api_key === undefined ? undefined : secretNameIn(config.api_key);
  const secrets: Secrets =
    name === undefined ? new Map() : await catalog.secrets.load(workspaceId, [name], secretsRevision);
  const secret = name === undefined ? undefined : secrets.get(name);
  if (name !== undefined) {
    if (!secret) throw missingSecretError(name);
    assertHostAllowed(name, secret, new URL(baseURL).hostname);
  }
  // Never undefined: a provider would then read the operator's own key from the environment.
  const apiKey = secret?.value ?? "";
  return {
    config,
    languageModel: await provider.create(config.name, {
      baseURL,
      apiKey,
      fetch: catalog.guardFor(workspaceId).fetch,
    }),
    redact: (text) => Redactor.forSecrets([{ name: name ?? "", value: apiKey }]).text(text),
  };
}
