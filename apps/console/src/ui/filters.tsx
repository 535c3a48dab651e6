import { Search } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { ParsedInput } from "../forms/parsed-input.tsx";
import { dayOf, startOfDay } from "../lib/local-day.ts";
import { formatSpan, humanize } from "../lib/format.ts";
import { useQueryString } from "../lib/use-query-string.ts";
import { Badge } from "./badge.tsx";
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
  options,
  blank = `Any ${label.toLowerCase()}`,
}: {
  name: string;
  label: string;
  options: readonly string[] | Map<string, string> | undefined;
  /** The label of no choice. */
  blank?: string;
}): ReactNode {
  const [{ [name]: value = "" }, change] = useQueryString();
  const labels = new Map<string, string>([
    ["", blank],
    ...(options instanceof Map
      ? options
      : (options ?? []).map((option) => [option, humanize(option)] as const)),
  ]);
  if (!labels.has(value)) labels.set(value, options ? `A deleted ${label.toLowerCase()}` : "…");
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

/** Whole days where the reader is, kept as the instants `since` and `until`. A chart's link may bring a finer span. */
export function DateFilter(): ReactNode {
  const [{ since, until }, change] = useQueryString();
  const [first, last] = [dayOf(since), dayOf(until, -1)];
  const isFiner = first && last && (since !== startOfDay(first) || until !== startOfDay(last, 1));
  if (since && until && isFiner) return <FixedFilter>{formatSpan(since, until)}</FixedFilter>;
  const day = (label: string, text: string, toQuery: (day: string) => Record<string, string>): ReactNode => (
    <label className="flex items-center gap-1.5 text-muted">
      {label}
      <ParsedInput
        type="date"
        max="9998-12-31"
        className="w-auto"
        text={text}
        onTextChange={(chosen) => change({ ...toQuery(chosen), cursor: undefined })}
      />
    </label>
  );
  return (
    <div className="flex flex-wrap gap-2">
      {day("From", first, (chosen) => ({ since: startOfDay(chosen) }))}
      {day("To", last, (chosen) => ({ until: startOfDay(chosen, 1) }))}
    </div>
  );
}

/** One that a link has set, and that only Clear removes. */
export function FixedFilter({ children }: { children: ReactNode }): ReactNode {
  return (
    <Badge tone="accent" className="h-8 rounded-md px-2.5">
      {children}
    </Badge>
  );
}
