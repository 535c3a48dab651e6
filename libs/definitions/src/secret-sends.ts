import { findHostTokens, splitUrl, type ValuePath } from "@patchbay/templating";
import { baseUrlOf, providerSecretsOf, type AgentConfig } from "./agent-definition.ts";
import { secretsBehind, type Known } from "./checks/walk-flow.ts";
import { readsOf, type Read } from "./operations/operation-access.ts";
import type { Operation } from "./operations/operation.ts";

/** A secret on its way out of Patchbay. */
export interface SecretSend {
  name: string;
  /** Null if only a run can tell, as in a script or a URL with a token in its host. */
  host: string | null;
  /** Inside the `config` of the operation or the agent. */
  path: ValuePath;
}

export function isHostAllowed(allowedHosts: readonly string[], hostname: string): boolean {
  if (allowedHosts.length === 0) return true;
  const host = bareHost(hostname);
  return allowedHosts.some((pattern) =>
    pattern.startsWith("*.") ? host.endsWith(pattern.slice(1)) : host === bareHost(pattern),
  );
}

/** Without the brackets of an IPv6 address or the final dot of a name. */
export function bareHost(hostname: string): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}

/** Whether a send is sure to fail. `secrets` has each one's allowed hosts, by name. */
export function isShutOut(
  { name, host }: Pick<SecretSend, "name" | "host">,
  secrets: ReadonlyMap<string, readonly string[]>,
): boolean {
  return host !== null && !isHostAllowed(secrets.get(name) ?? [], host);
}

export function describeShutOut({ name, host }: Pick<SecretSend, "name" | "host">): string {
  return `The secret '${name}' may not be sent to ${host}, which is not among its allowed hosts.`;
}

/** What one operation sends, its branches aside. */
export function sendsOf(operation: Operation, known: Known, reads = readsOf(operation)): SecretSend[] {
  const to = (read: Read, url: string | null, path: ValuePath): SecretSend[] =>
    secretsBehind(read, known).map((name) => ({ name, host: url && hostOf(url), path }));
  if (operation.kind === "code") return reads.flatMap((read) => to(read, null, read.path));
  if (operation.kind !== "http") return [];
  const { url, auth } = operation.config;
  return reads.flatMap((read) =>
    read.path[0] === "auth" && auth?.type === "oauth2"
      ? to(read, auth.token_url, ["auth", "token_url"])
      : to(read, url, ["url"]),
  );
}

/** The keys of an agent's model and voice. Those of its platforms only check signatures, and go nowhere. */
export function providerSendsOf(config: AgentConfig): SecretSend[] {
  return providerSecretsOf(config).flatMap(({ name, path, provider }) =>
    provider ? { name, host: hostOf(baseUrlOf(provider)), path } : [],
  );
}

function hostOf(url: string): string | null {
  const { base } = splitUrl(url.trim());
  return findHostTokens(url).length === 0 && URL.canParse(base) ? new URL(base).hostname : null;
}
