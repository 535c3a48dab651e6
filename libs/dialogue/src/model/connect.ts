import type { CallsContext } from "@patchbay/calls";
import { secretNameIn } from "@patchbay/definitions";
import { assertHostAllowed, missingSecretError, Redactor, type Secrets } from "@patchbay/engine";

/** What each of the AI SDK's providers is made with. */
export interface Connection {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

export interface KeyOwner {
  workspaceId: string;
  /** If known, it saves a query. */
  secretsRevision?: number | undefined;
}

/** The way to a provider, behind the workspace's network guard. Throws if the key is gone or may not go to that host. */
export async function connect(
  { catalog, guardFor }: CallsContext,
  { workspaceId, secretsRevision }: KeyOwner,
  { base_url: baseURL, api_key }: { base_url: string; api_key?: string | undefined },
): Promise<{ connection: Connection; redact: (text: string) => string }> {
  const name = api_key === undefined ? undefined : secretNameIn(api_key);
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
    connection: { baseURL, apiKey, fetch: guardFor(workspaceId).fetch },
    redact: (text) => Redactor.forSecrets([{ name: name ?? "", value: apiKey }]).text(text),
  };
}
