import {
  agentDefinitionSchema,
  checkAgent,
  toolIdsOf,
  type AgentDefinition,
  type Findings,
} from "@patchbay/definitions";
import { useQueries } from "@tanstack/react-query";
import { api } from "../api/api.ts";
import { useAll, useAllSecrets } from "../api/use-all.ts";
import { schemaErrors } from "../forms/findings.ts";

/** The checks of publishing, run on each change. */
export function useAgentFindings(agent: AgentDefinition): Findings {
  const { config } = agent;
  const tools = useAll("tools").data;
  const agents = useAll("agents").data;
  const secrets = useAllSecrets().data;
  const used = (tools ?? []).flatMap(({ id, published_version: version }) =>
    version !== null && toolIdsOf(config).includes(id) ? { id, version } : [],
  );
  const live = useQueries({
    queries: used.map((input) => api.tools.getVersion.queryOptions(input, { staleTime: "static" })),
  });

  const malformed = schemaErrors(agentDefinitionSchema, agent);
  const hasBrokenGreeting = malformed.some(({ path }) => path === "config.greeting");
  const { errors, warnings } = checkAgent(hasBrokenGreeting ? { ...config, greeting: "" } : config, {
    publishedTools: new Map(
      used.map(({ id }, index) => [id, live[index]?.data?.definition ?? { name: id, json_schema: {} }]),
    ),
    secrets: new Map(secrets?.map(({ name, allowed_hosts }) => [name, allowed_hosts])),
    agents: new Map(agents?.map(({ id, published_version }) => [id, published_version !== null])),
  });
  const cannotTell = [!tools && "unpublished_tool", !agents && "unknown_agent", !secrets && "unknown_secret"];
  const isNews = ({ code, path }: { code: string; path: string }): boolean =>
    !cannotTell.includes(code) && !malformed.some((other) => other.path === path);
  return { errors: [...malformed, ...errors.filter(isNews)], warnings };
}
