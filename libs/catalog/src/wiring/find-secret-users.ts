import type { SecretUser } from "@patchbay/definitions";
import { liveAgentsOf, type Drafts, type SecretNeeds, type Wiring } from "./wiring.ts";

/** What names each secret: a draft, a live version, another version of a tool that an agent pins, or a phone account. */
export function findSecretUsers(wiring: Wiring, drafts: Drafts): Map<string, SecretUser[]> {
  const users = new Map<string, SecretUser[]>();
  const add = (user: SecretUser, parts: (SecretNeeds | undefined)[]): void => {
    for (const name of new Set(parts.flatMap((part) => part?.secretNames ?? []))) {
      if (!users.has(name)) users.set(name, []);
      users.get(name)?.push(user);
    }
  };
  const nameOf = (id: string): string => wiring.names.get(id) ?? "";
  const newestFirst = <Draft>(all: Map<string, Draft>): [string, Draft][] =>
    [...all].sort(([a], [b]) => (a < b ? 1 : -1));

  for (const [id, draft] of newestFirst(drafts.tools))
    add({ type: "tool", id, name: nameOf(id) }, [draft, wiring.tools.get(id)]);
  const liveAgents = new Map(liveAgentsOf(wiring));
  for (const [id, draft] of newestFirst(drafts.agents)) {
    const live = liveAgents.get(id);
    const otherVersions = [...(live?.tools ?? [])].flatMap(([toolId, pinned]) =>
      pinned.version === wiring.tools.get(toolId)?.version ? [] : pinned,
    );
    add({ type: "agent", id, name: nameOf(id) }, [draft, live, ...otherVersions]);
  }
  for (const { id, name, ...needs } of wiring.accounts) add({ type: "phone_account", id, name }, [needs]);
  return users;
}
