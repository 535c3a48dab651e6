import { useMemo, type ReactNode } from "react";
import { nameTool } from "../agents/name-tool.ts";
import { useAll } from "../api/use-all.ts";
import { cn } from "../ui/cn.ts";
import { diffDefinitions } from "./diff-definitions.ts";

/** Other platforms have an `agent_id` too. */
const OWN_ID = /^(tool|agent)_[0-9a-f]{32}$/;

const LOOKS = {
  added: { sign: "+", classes: "bg-success-soft text-success" },
  removed: { sign: "−", classes: "bg-danger-soft text-danger" },
  same: { sign: "", classes: "" },
  skipped: { sign: "⋯", classes: "font-sans text-muted" },
};

export function DiffView({
  label,
  before,
  after,
}: {
  label: string;
  before: unknown;
  after: unknown;
}): ReactNode {
  const tools = useAll("tools").data;
  const agents = useAll("agents").data;
  const lines = useMemo(() => {
    const pins = agents?.flatMap((agent) => agent.pins) ?? [];
    return diffDefinitions(before, after, (id) => {
      if (!tools || !agents) return id;
      const name = [...tools, ...agents].find((part) => part.id === id)?.name;
      if (name !== undefined || !OWN_ID.test(id)) return name ?? id;
      return id.startsWith("tool") ? nameTool(id, tools, pins) : "A deleted agent";
    });
  }, [before, after, tools, agents]);
  if (lines.length === 0)
    return <p className="rounded-md border bg-sunken px-3 py-2 text-muted">The definitions are the same.</p>;
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="max-h-72 overflow-y-auto rounded-md border bg-sunken py-1 font-mono text-xs leading-5"
    >
      {lines.map(({ change, text }, index) => (
        <div key={index} className={cn("flex pr-2", LOOKS[change].classes)}>
          <span className="w-6 shrink-0 text-center select-none">{LOOKS[change].sign}</span>
          <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">{text}</span>
        </div>
      ))}
    </div>
  );
}
