import { checkTool, type Findings, type ToolDefinition } from "@patchbay/definitions";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { client } from "../api/api.ts";
import { codeOf } from "../api/errors.ts";
import { useAll, useAllSecrets } from "../api/use-all.ts";
import type { Draft } from "../drafts/use-draft.ts";
import { useSettled } from "../forms/use-settled.ts";
import { soundTree } from "./sound-tree.ts";

const NEEDS_COMPILER = /^json_schema\b|\.source_ts$/;

/** The checks of publishing, run at each pause in typing. The two that need a compiler follow each save. */
export function useToolFindings({ resource: { id }, store, state }: Draft<ToolDefinition>): Findings {
  const tool = useSettled(store.value);
  const secrets = useAllSecrets().data;
  const agents = useAll("agents").data;
  const compiled = useQuery({
    queryKey: ["findings", id, state.base.revision],
    queryFn: () => client.tools.validate.mutate({ id }),
    refetchInterval: false,
    placeholderData: keepPreviousData,
  }).data;
  const { failure } = state;

  return useMemo(() => {
    const { operations, errors: malformed } = soundTree(tool);
    const checked = checkTool(
      { ...tool, operations },
      {
        secrets: new Map(secrets?.map(({ name, allowed_hosts }) => [name, allowed_hosts])),
        publishedAgentIds: new Set(
          agents?.filter((agent) => agent.published_version !== null).map((agent) => agent.id),
        ),
      },
    );
    const cannotTell = [!secrets && "unknown_secret", !agents && "unpublished_agent"];
    const errors = [...malformed, ...checked.errors.filter(({ code }) => !cannotTell.includes(code))];
    errors.push(
      ...(compiled?.errors ?? []).filter(
        ({ path, code }) => NEEDS_COMPILER.test(path) && !code.endsWith("_secret"),
      ),
    );
    if (failure instanceof Error && codeOf(failure) === "CONFLICT")
      errors.push({ path: "name", code: "name_taken", message: failure.message });
    return { errors, warnings: checked.warnings };
  }, [tool, secrets, agents, compiled, failure]);
}
