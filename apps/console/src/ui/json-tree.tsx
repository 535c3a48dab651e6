import type { JsonObject, JsonValue } from "@patchbay/json";
import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { countOf } from "../lib/format.ts";
import { cn } from "./cn.ts";
import { useShowMore } from "./show-more.tsx";

/** Keys of objects and indexes of arrays, from the root. */
export type JsonPath = (string | number)[];

interface Options {
  /** Turns each value into a button. */
  onPick?: (path: JsonPath, value: JsonValue) => void;
  /** What picking does, as the start of each button's name. */
  pickLabel?: string;
  /** Something to show after a value, such as a badge. */
  mark?: (path: JsonPath) => ReactNode;
  /** How many levels start open. */
  openDepth?: number;
}

function hasMembers(value: JsonValue): value is JsonObject | JsonValue[] {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

export function JsonTree({
  value,
  className,
  ...options
}: Options & { value: JsonValue; className?: string }): ReactNode {
  return (
    <div className={cn("font-mono text-xs leading-6", className)}>
      {hasMembers(value) ? (
        <Members value={value} path={[]} options={options} />
      ) : (
        <Node value={value} path={[]} options={options} />
      )}
    </div>
  );
}

function Members({ value, path, options }: { value: object; path: JsonPath; options: Options }): ReactNode {
  const members: [string | number, JsonValue][] = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(value);
  const { shown, showMore } = useShowMore(members);
  const hasGutter = members.some(([, member]) => hasMembers(member));
  return (
    <ul className={cn(path.length > 0 && "ml-1.75 border-l pl-2")}>
      {shown.map(([key, member]) => (
        <li key={key}>
          <Node value={member} path={[...path, key]} options={options} hasGutter={hasGutter} />
        </li>
      ))}
      {showMore && <li className="ml-4">{showMore}</li>}
    </ul>
  );
}

interface NodeProps {
  value: JsonValue;
  path: JsonPath;
  options: Options;
  /** Lines a plain value up with siblings that have an arrow. */
  hasGutter?: boolean;
}

function Node({ value, path, options, hasGutter }: NodeProps): ReactNode {
  const { onPick, pickLabel = "Pick", mark, openDepth = 3 } = options;
  const [open, setOpen] = useState(path.length < openDepth);
  const children = hasMembers(value) ? value : undefined;
  const name = path.join(".") || "the whole value";
  const label = (
    <>
      {path.length > 0 && <span className="text-muted">{path.at(-1)}: </span>}
      <Preview value={value} />
    </>
  );
  return (
    <>
      <div className="flex items-start gap-x-0.5">
        {children ? (
          <button
            type="button"
            aria-expanded={open}
            aria-label={`Members of ${name}`}
            className="flex h-6 w-4 shrink-0 items-center text-muted hover:text-ink"
            onClick={() => setOpen(!open)}
          >
            <ChevronRight className={cn("size-3.5 transition-transform", open && "rotate-90")} />
          </button>
        ) : (
          hasGutter && <span className="w-4 shrink-0" />
        )}
        {onPick ? (
          <button
            type="button"
            title={`${pickLabel} ${name}`}
            className="relative -ml-1 min-w-0 rounded px-1 text-left wrap-anywhere select-text hover:bg-accent-soft"
            onClick={() => onPick(path, value)}
          >
            <span className="sr-only">
              {pickLabel} {name},{" "}
            </span>
            {label}
          </button>
        ) : (
          <span className="min-w-0 wrap-anywhere">{label}</span>
        )}
        {mark && <span className="ml-1 flex h-6 shrink-0 items-center gap-1">{mark(path)}</span>}
      </div>
      {children && open && <Members value={children} path={path} options={options} />}
    </>
  );
}

function Preview({ value }: { value: JsonValue }): ReactNode {
  if (typeof value === "string") return <span className="whitespace-pre-wrap text-success">"{value}"</span>;
  if (typeof value !== "object" || value === null)
    return <span className="text-accent">{String(value)}</span>;
  const size = Object.keys(value).length;
  const summary = Array.isArray(value)
    ? `[${size ? countOf(size, "item") : ""}]`
    : `{${size ? countOf(size, "key") : ""}}`;
  return <span className="text-muted">{summary}</span>;
}
