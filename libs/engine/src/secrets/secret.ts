import { bareHost, isHostAllowed } from "@patchbay/definitions";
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
  if (isHostAllowed(allowedHosts, hostname)) return;
  throw new OperationError("tool_auth", `secret '${name}' may not be sent to '${bareHost(hostname)}'`, {
    hint: `Its allowed_hosts are ${allowedHosts.join(", ")}.`,
  });
}
