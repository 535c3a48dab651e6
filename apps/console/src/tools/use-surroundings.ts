import { accessOf } from "@patchbay/definitions";
import { useMemo } from "react";
import { useAll, useAllSecrets } from "../api/use-all.ts";
import type { Surroundings } from "./scope-at.ts";

/** The names that the workspace's secrets, agents and tools have brought into use. */
export function useSurroundings(): Surroundings {
  const secrets = useAllSecrets().data;
  const agents = useAll("agents").data;
  const tools = useAll("tools").data;
  return useMemo(
    () => ({
      secrets: secrets?.map(({ name }) => name) ?? [],
      vars: agents?.flatMap(({ config }) => config.vars.map(({ name }) => name)) ?? [],
      userdata: [...new Set(tools?.flatMap(({ operations }) => accessOf(operations).userdataWrites))],
    }),
    [secrets, agents, tools],
  );
}
