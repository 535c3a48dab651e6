import { accessOf } from "@patchbay/definitions";
import { useMemo } from "react";
import { useAllAgents, useAllSecrets, useAllTools } from "../drafts/use-workspace-lists.ts";
import type { Surroundings } from "./scope-at.ts";

/** The names that the workspace's secrets, agents and tools have brought into use. */
export function useSurroundings(): Surroundings {
  const secrets = useAllSecrets().data;
  const agents = useAllAgents().data;
  const tools = useAllTools().data;
  return useMemo(
    () => ({
      secrets: secrets?.map(({ name }) => name) ?? [],
      vars: agents?.flatMap(({ config }) => config.vars.map(({ name }) => name)) ?? [],
      userdata: [...new Set(tools?.flatMap(({ operations }) => accessOf(operations).userdataWrites))],
    }),
    [secrets, agents, tools],
  );
}
