import { HOOKS, type AgentConfig, type Hook, type Pin, type Tool } from "@patchbay/definitions";
import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAll } from "../api/use-all.ts";
import { Editable } from "../drafts/editable.tsx";
import { elementsOf, type Cursor } from "../forms/cursor.ts";
import { CheckedField } from "../forms/fields.tsx";
import { FindingText } from "../forms/finding-text.tsx";
import { RemoveButton } from "../forms/layout.tsx";
import { routes } from "../lib/routes.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/input.tsx";
import { Menu, MenuItem, MenuLabel } from "../ui/menu.tsx";
import { Section } from "../ui/page.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { optionsWith } from "./agent-select.tsx";
import { HandoffsSection } from "./handoffs-section.tsx";
import { nameTool } from "./name-tool.ts";

const HOOK_TEXTS: Record<Hook, { label: string; hint: string }> = {
  on_enter: {
    label: "When it takes a call",
    hint: "Runs before the prompt and the greeting are filled in, so it can look the person up.",
  },
  on_user_turn_completed: {
    label: "After each message",
    hint: "Gets the message as its argument user_message.",
  },
  on_exit: {
    label: "When it leaves a call",
    hint: "At a handoff or at the end. What it writes reaches the contact.",
  },
};

export function ToolsTab({ of, pins }: { of: Cursor<AgentConfig>; pins: Pin[] }): ReactNode {
  return (
    <QueryView query={useAll("tools")}>
      {(tools) => (
        <Editable className="gap-7">
          <AttachedTools of={of.at("tools")} tools={tools} pins={pins} />
          <Section title="Hooks" description="Tools that run by themselves.">
            <div className="flex flex-col gap-3">
              {HOOKS.map((hook) => {
                const chosen = of.value[hook]?.tool_id ?? "";
                const published = tools.filter((tool) => tool.published_version !== null);
                return (
                  <CheckedField key={hook} of={of.at(hook)} {...HOOK_TEXTS[hook]}>
                    <Select
                      value={chosen}
                      options={optionsWith(chosen, published, "Nothing", nameTool(chosen, tools, pins))}
                      onValueChange={(tool_id) => of.at(hook).set(tool_id ? { tool_id } : null)}
                    />
                  </CheckedField>
                );
              })}
            </div>
          </Section>
          <HandoffsSection of={of.at("handoffs")} />
        </Editable>
      )}
    </QueryView>
  );
}

function AttachedTools({
  of,
  tools,
  pins,
}: {
  of: Cursor<AgentConfig["tools"]>;
  tools: Tool[];
  pins: Pin[];
}): ReactNode {
  const others = tools.filter(({ id }) => !of.value.some(({ tool_id }) => tool_id === id));
  const attach = (
    <Menu
      trigger={
        <Button size="sm" icon={Plus}>
          Attach tool
        </Button>
      }
    >
      {others.length === 0 && <MenuLabel>There are no other tools.</MenuLabel>}
      {others.map(({ id, name, published_version }) => (
        <MenuItem
          key={id}
          disabled={published_version === null}
          onSelect={() => of.set([...of.value, { tool_id: id }])}
        >
          {name} {published_version === null && <Badge>Not published</Badge>}
        </MenuItem>
      ))}
    </Menu>
  );
  return (
    <Section title="Tools" description="What the model may call." actions={attach}>
      <ul className="divide-y rounded-lg border">
        {of.value.length === 0 && (
          <li className="px-3 py-6 text-center text-muted">No tools are attached.</li>
        )}
        {elementsOf(of).map((entry, index) => {
          const id = entry.value.tool_id;
          const tool = tools.find((candidate) => candidate.id === id);
          const pin = pins.find(({ tool_id }) => tool_id === id);
          return (
            <li key={index} className="flex items-center gap-2 py-2 pr-1.5 pl-3">
              <div className="min-w-0 flex-1">
                <Link
                  href={routes.tool(id)}
                  prefetch={false}
                  className="font-medium wrap-anywhere hover:underline"
                >
                  {nameTool(id, tools, pins)}
                </Link>
                <p className="truncate text-xs text-muted">{tool?.description}</p>
                <FindingText path={entry.path} />
              </div>
              {pin && (
                <Badge tone={pin.behind ? "warning" : "neutral"}>
                  {pin.behind ? `Runs v${pin.version}, not v${pin.published_version}` : `v${pin.version}`}
                </Badge>
              )}
              <RemoveButton label={`Detach ${nameTool(id, tools, pins)}`} of={entry} />
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
