import { walkOperations } from "@patchbay/definitions";
import { findHostTokens } from "@patchbay/templating";
import type { Plan } from "../compile-tool.ts";
import type { Secrets } from "../secrets/secret.ts";

/**
 * A replay's secrets are their own masks, so a recorded echo of one is again that secret. Only one that
 * is a URL or part of a host needs another shape.
 */
export function standInSecrets({ access, definition }: Plan): Secrets {
  const values = new Map(access.secrets.map((name) => [name, `[redacted:${name}]`]));
  const hostOf = (name: string): string => `secret-${access.secrets.indexOf(name)}.invalid`;
  const urlOf = (name: string): string => `https://${hostOf(name)}/path`;
  for (const { operation } of walkOperations(definition.operations)) {
    if (operation.kind === "code") {
      const fetched = operation.config.source_ts.matchAll(
        /\b(?:fetch|URL)\(\s*(?:`\$\{)?[\w.]*secrets\.(\w+)/g,
      );
      for (const [, name = ""] of fetched) values.set(name, urlOf(name));
    }
    if (operation.kind !== "http") continue;
    const { url, auth } = operation.config;
    for (const template of auth?.type === "oauth2" ? [url, auth.token_url] : [url]) {
      for (const [index, { root, key }] of findHostTokens(template).entries()) {
        const opensUrl = index === 0 && template.trim().startsWith("{{");
        if (root === "secrets") values.set(key, opensUrl ? urlOf(key) : hostOf(key));
      }
    }
  }
  return new Map(Array.from(values, ([name, value]) => [name, { value, allowedHosts: [] }]));
}
