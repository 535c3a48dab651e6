import {
  accessOf,
  providerSecretsOf,
  secretNameIn,
  type SecretUser,
  type ToolDefinition,
} from "@patchbay/definitions";
import type { Stores } from "./stores.ts";

/** What names each secret: a draft, a live version, another version of a tool that an agent pins, or a phone account. */
export async function findSecretUsers(
  stores: Stores,
  workspaceId: string,
): Promise<Map<string, SecretUser[]>> {
  const users = new Map<string, SecretUser[]>();
  const add = (user: SecretUser, names: string[]): void => {
    for (const name of new Set(names)) users.set(name, [...(users.get(name) ?? []), user]);
  };

  const liveVersions = new Map<string, number | null>();
  for (const { id, draft, live, publishedVersion } of await stores.tools.listAll(workspaceId)) {
    liveVersions.set(id, publishedVersion);
    add({ type: "tool", id, name: draft.name }, [draft, live].flatMap(secretsOf));
  }

  for (const { id, draft, live, pins } of await stores.agents.listAll(workspaceId)) {
    const names = [draft, live]
      .flatMap((agent) => (agent ? providerSecretsOf(agent.config) : []))
      .map(({ name }) => name);
    for (const [toolId, version] of Object.entries(pins ?? {})) {
      if (liveVersions.get(toolId) === version) continue;
      names.push(...secretsOf((await stores.tools.findVersion(toolId, version))?.definition));
    }
    add({ type: "agent", id, name: draft.name }, names);
  }

  for (const { id, accountSid, authToken } of await stores.secrets.listCarrierTokens(workspaceId)) {
    add({ type: "phone_account", id, name: `Twilio …${accountSid.slice(-6)}` }, [secretNameIn(authToken)]);
  }
  return users;
}

function secretsOf(tool: ToolDefinition | null | undefined): string[] {
  return tool ? accessOf(tool.operations).secrets : [];
}
