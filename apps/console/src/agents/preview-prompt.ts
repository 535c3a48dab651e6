import type { AgentConfig } from "@patchbay/definitions";
import { toText, type JsonObject } from "@patchbay/json";
import { parseTemplate, resolveToken, TemplateError, type Scope } from "@patchbay/templating";

export type PreviewPart = string | { token: string; text: string };

/** The clock is made when a call starts, so a preview shows where it goes rather than a guess. */
export function previewScope(
  config: AgentConfig,
  seed: { contact_key?: string; userdata: JsonObject; vars: JsonObject },
): Scope {
  const defaults = Object.fromEntries(config.vars.map((entry) => [entry.name, entry.default]));
  return {
    args: {},
    tooldata: {},
    secrets: {},
    userdata: seed.userdata,
    vars: { ...defaults, ...seed.vars },
    system_vars: { contact_key: seed.contact_key ?? null },
  };
}

/** The text with each token's value in place, or nothing while a token is half typed. */
export function previewTemplate(text: string, scope: Scope): PreviewPart[] | undefined {
  try {
    return parseTemplate(text).map((part) =>
      typeof part === "string" ? part : { token: part.name, text: toText(resolveToken(part, scope)) },
    );
  } catch (error) {
    if (error instanceof TemplateError) return undefined;
    throw error;
  }
}

export function keysInPrompts({ prompt, greeting }: AgentConfig, root: "userdata" | "vars"): string[] {
  return [
    ...new Set(
      Array.from(
        `${greeting} ${prompt}`.matchAll(new RegExp(`\\{\\{\\s*${root}\\.(\\w+)`, "g")),
        ([, key]) => key ?? "",
      ),
    ),
  ];
}
