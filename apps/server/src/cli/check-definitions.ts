import {
  accessOf,
  checkAgent,
  checkTool,
  providerSecretsOf,
  type Findings,
  type ToolDefinition,
} from "@patchbay/definitions";
import { findCompileErrors } from "@patchbay/engine";
import { suggest } from "@patchbay/templating";
import { referencesOf, type Definition, type Kind } from "./definition.ts";
import type { LocalDefinition } from "./files/load-definitions.ts";
import { toProblems } from "./files/source.ts";
import type { Problem } from "./problems.ts";

/** What a workspace adds to the files. */
export interface Surroundings {
  published: Definition[];
  /** Each secret's allowed hosts, by name. */
  secrets: Map<string, string[]>;
}

/** `referencesOf` reports these, by name and with a suggestion. */
const REFERENCE_CODES = new Set(["unpublished_tool", "unpublished_agent", "unknown_agent"]);

/** The checks at publish, as if all of the files were published. With no workspace, every secret is taken to exist. */
export function checkDefinitions(definitions: LocalDefinition[], workspace?: Surroundings): Problem[] {
  const tools = new Map<string, ToolDefinition>();
  const agents = new Map<string, boolean>();
  for (const { kind, body } of [...(workspace?.published ?? []), ...definitions]) {
    if (kind === "tool") tools.set(body.name, body);
    else agents.set(body.name, true);
  }
  const known: Record<Kind, Map<string, unknown>> = { tool: tools, agent: agents };
  const secrets =
    workspace?.secrets ?? new Map(definitions.flatMap(secretsOf).map((name) => [name, ["any"]]));
  const toolContext = { secrets, publishedAgentIds: new Set(agents.keys()) };
  const agentContext = { publishedTools: tools, secrets, agents };

  function check({ kind, body }: Definition): Findings {
    if (kind === "agent") return checkAgent(body.config, agentContext);
    const { errors, warnings } = checkTool(body, toolContext);
    return { errors: [...errors, ...findCompileErrors(body)], warnings };
  }

  return definitions.flatMap((definition) => {
    const { errors, warnings } = check(definition);
    const missing = referencesOf(definition)
      .filter(({ kind, target }) => !known[kind].has(target))
      .map(({ kind, target, path }) => ({
        path,
        code: `unknown_${kind}`,
        message:
          `The ${kind} '${target}' is not in these files` +
          (workspace ? ", and not published in the workspace." : ", so the workspace must have it.") +
          suggest(target, known[kind].keys()),
      }));
    const { source } = definition;
    return [
      ...toProblems(
        source,
        errors.filter(({ code }) => !REFERENCE_CODES.has(code)),
      ),
      ...toProblems(source, missing, workspace ? "error" : "warning"),
      ...toProblems(
        source,
        warnings.filter(({ code }) => workspace ?? code !== "host_not_allowed"),
        "warning",
      ),
    ];
  });
}

function secretsOf({ kind, body }: Definition): string[] {
  if (kind === "tool") return [...accessOf(body.operations).secrets];
  return providerSecretsOf(body.config).map(({ name }) => name);
}
