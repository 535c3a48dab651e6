import { Search } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { humanize } from "../lib/format.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { Button } from "./button.tsx";
import { Input, Select } from "./input.tsx";

const TYPING_PAUSE_MS = 200;

/** Filters that live in the query string. Changing one goes back to the first page. */
export function FilterBar({ names, children }: { names: string[]; children: ReactNode }): ReactNode {
  const [query, change] = useQueryString();
  const clear = (): void => change(Object.fromEntries([...names, "cursor"].map((name) => [name, undefined])));
  return (
    <div className="mb-3 flex flex-wrap items-center gap-2">
      {children}
      {names.some((name) => query[name]) && (
        <Button variant="ghost" onClick={clear}>
          Clear
        </Button>
      )}
    </div>
  );
}

/** `options` are values, or labels by value. */
export function SelectFilter({
  name,
  label,
  options = [],
}: {
  name: string;
  label: string;
  options: readonly string[] | Map<string, string> | undefined;
}): ReactNode {
  const [{ [name]: value = "" }, change] = useQueryString();
  const labels = new Map<string, string>([
    ["", `Any ${label.toLowerCase()}`],
    ...(options instanceof Map ? options : options.map((option) => [option, humanize(option)] as const)),
  ]);
  if (!labels.has(value)) labels.set(value, value);
  return (
    <Select
      aria-label={label}
      className="max-w-52"
      value={value}
      options={Array.from(labels, ([option, text]) => ({ value: option, label: text }))}
      onValueChange={(chosen) => change({ [name]: chosen, cursor: undefined })}
    />
  );
}

export function TextFilter({ name, label }: { name: string; label: string }): ReactNode {
  const [{ [name]: value = "" }, change] = useQueryString();
  // What is being typed, which is ahead of the query string.
  const [typed, setTyped] = useState<string>();
  const timer = useRef<number>(undefined);
  const sent = useRef(value);
  useEffect(() => {
    if (value !== sent.current) setTyped(undefined);
    sent.current = value;
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);

  function type(text: string): void {
    setTyped(text);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      sent.current = text.trim();
      change({ [name]: sent.current, cursor: undefined });
    }, TYPING_PAUSE_MS);
  }

  return (
    <span className="relative w-full sm:w-64">
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={256}
        className="pl-8"
        value={typed ?? value}
        onValueChange={type}
      />
    </span>
  );
}
