import type { ReactNode } from "react";
import { useNames } from "../api/use-names.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { SelectFilter } from "../ui/filters.tsx";

/** A link from the overview may name, in place of a tool, the agent that handoffs lead to. */
export function ToolFilter(): ReactNode {
  const [{ tool_id: id = "" }] = useQueryString();
  const [tools, agents] = [useNames("tools"), useNames("agents")];
  const options = tools && agents && new Map(tools);
  if (id.startsWith("agent_")) options?.set(id, `Handoff to ${agents?.get(id) ?? "a deleted agent"}`);
  return <SelectFilter name="tool_id" label="Tool" options={options} />;
}
