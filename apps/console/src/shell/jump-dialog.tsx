import { useRouter } from "next/navigation";
import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from "react";
import { humanize } from "../lib/format.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Input } from "../ui/input.tsx";
import { usePlaces, type Place } from "./use-places.ts";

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

export function JumpDialog({ onClose }: { onClose: () => void }): ReactNode {
  const id = useId();
  const router = useRouter();
  const [{ text, active }, setState] = useState({ text: "", active: 0 });
  const places = usePlaces(text.trim());

  function go(place: Place | undefined): void {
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
        placeholder="A page, tool, agent or contact"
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
            {place.kind && <span className="ml-auto text-xs text-muted">{humanize(place.kind)}</span>}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
