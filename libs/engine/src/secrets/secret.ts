import { OperationError } from "../operation-error.ts";

export interface Secret {
  value: string;
  /** Empty means any host. */
  allowedHosts: readonly string[];
}

/** Secrets by name. What is compiled for a map is cached for as long as the map lives. */
export type Secrets = ReadonlyMap<string, Secret>;

export function missingSecretError(name: string): OperationError {
  return new OperationError("tool_auth", `secret '${name}' does not exist`, {
    hint: `Create the secret '${name}' in this workspace.`,
  });
}

export function assertHostAllowed(name: string, { allowedHosts }: Secret, hostname: string): void {
  if (allowedHosts.length === 0) return;
  const host = bare(hostname);
  if (
    allowedHosts.some((pattern) =>
      pattern.startsWith("*.") ? host.endsWith(pattern.slice(1)) : host === bare(pattern),
    )
  )
    return;
  throw new OperationError("tool_auth", `secret '${name}' may not be sent to '${host}'`, {
    hint: `Its allowed_hosts are ${allowedHosts.join(", ")}.`,
  });
}

/** Without the brackets of an IPv6 address or the final dot of a name. */
function bare(hostname: string): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}
