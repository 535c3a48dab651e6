import { useQuery } from "@tanstack/react-query";
import { Bot, Contact, ListTree, Phone, Wrench } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Input } from "../ui/input.tsx";
import { NAV_GROUPS, type NavSection } from "./sections.ts";
import { useSession } from "./session.tsx";

export function useJumpShortcut(setOpen: (open: boolean) => void): void {
  useEffect(() => {
    const listening = new AbortController();
    addEventListener(
      "keydown",
      (event) => {
        if (event.key !== "k" || !(event.metaKey || event.ctrlKey) || event.defaultPrevented) return;
        event.preventDefault();
        setOpen(true);
      },
      listening,
    );
    return () => listening.abort();
  }, [setOpen]);
}

function usePlaces(text: string): NavSection[] {
  const { can } = useSession();
  const tools = useQuery(api.tools.list.queryOptions({ limit: 200 })).data?.items ?? [];
  const agents = useQuery(api.agents.list.queryOptions({ limit: 200 })).data?.items ?? [];
  const named = [
    ...NAV_GROUPS.flatMap(({ sections }) => sections).filter(({ role }) => can(role ?? "viewer")),
    ...tools.map(({ id, name }) => ({ label: name, href: routes.tool(id), icon: Wrench })),
    ...agents.map(({ id, name }) => ({ label: name, href: routes.agent(id), icon: Bot })),
  ].filter(({ label }) => label.toLowerCase().includes(text.toLowerCase()));
  const places = named.slice(0, 9);
  if (text.startsWith("call_")) places.push({ label: `Open ${text}`, href: routes.call(text), icon: Phone });
  if (text.startsWith("run_")) places.push({ label: `Open ${text}`, href: routes.run(text), icon: ListTree });
  if (text)
    places.push({
      label: `Search contacts for “${text}”`,
      href: `/contacts?search=${encodeURIComponent(text)}`,
      icon: Contact,
    });
  return places;
}

export function JumpDialog({ onClose }: { onClose: () => void }): ReactNode {
  const id = useId();
  const router = useRouter();
  const [{ text, active }, setState] = useState({ text: "", active: 0 });
  const places = usePlaces(text.trim());

  function go(place: NavSection | undefined): void {
    if (place) router.push(place.href);
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = { ArrowDown: 1, ArrowUp: places.length - 1 }[event.key];
    if (move !== undefined) setState({ text, active: (active + move) % places.length });
    else if (event.key === "Enter") go(places[active]);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog transient title="Go to" onClose={onClose}>
      <Input
        role="combobox"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={`${id}-${active}`}
        aria-label="Where to go"
        placeholder="A page, tool, agent, contact or id"
        value={text}
        onValueChange={(typed) => setState({ text: typed, active: 0 })}
        onKeyDown={onKeyDown}
      />
      <ul id={id} role="listbox" aria-label="Places" className="-mx-2 -my-2">
        {places.map((place, index) => (
          <li
            key={place.href}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => go(place)}
            onPointerMove={() => setState({ text, active: index })}
            className="flex h-8 cursor-pointer items-center gap-2.5 rounded-md px-2 aria-selected:bg-hover"
          >
            <place.icon className="text-muted" />
            <span className="truncate">{place.label}</span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
