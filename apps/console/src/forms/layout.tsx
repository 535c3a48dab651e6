import { ChevronRight, Plus, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { cn } from "../ui/cn.ts";
import type { Path } from "./cursor.ts";
import { isWithin, useMessagesWhere } from "./findings.ts";

/** Fields side by side, where there is room. */
export function Row({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-[repeat(auto-fit,minmax(11rem,1fr))] gap-3">{children}</div>;
}

export function Group({
  label,
  hint,
  actions,
  children,
}: {
  label: string;
  hint?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={label} className="flex min-w-0 flex-col gap-1.5">
      <div className="-my-1 flex min-h-7 items-center gap-1">
        <span className="mr-auto text-xs font-medium">{label}</span>
        {actions}
      </div>
      {hint && <p className="text-xs text-muted">{hint}</p>}
      {children}
    </div>
  );
}

interface FoldProps {
  label: string;
  /** What is set inside, so that folding hides nothing. */
  summary?: (string | false | undefined)[];
  /** It opens by itself for a finding at one of these. */
  watches?: { path: Path }[];
  children: ReactNode;
}

export function Fold({ label, summary = [], watches = [], children }: FoldProps): ReactNode {
  const { error, warning } = useMessagesWhere((found) =>
    watches.some(({ path }) => isWithin(found, path.join("."))),
  );
  const [open, setOpen] = useState(false);
  if (!open && (error ?? warning)) setOpen(true);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)} className="min-w-0">
      <summary className="flex min-h-6 list-none items-center gap-1 rounded-xs text-xs text-muted hover:text-ink">
        <ChevronRight className={cn("size-3.5 transition-transform", open && "rotate-90")} />
        <span className="shrink-0 font-medium">{label}</span>
        <span className="ml-1 truncate">{!open && summary.filter(Boolean).join(" · ")}</span>
      </summary>
      {open && <div className="mt-2 flex flex-col gap-3">{children}</div>}
    </details>
  );
}

/** Moves focus to the row that it adds. */
export function AddButton({
  label,
  onAdd,
  className,
}: {
  label: string;
  onAdd: () => void;
  className?: string;
}): ReactNode {
  function add(button: HTMLElement): void {
    const group = button.closest("[role=group], section");
    onAdd();
    requestAnimationFrame(() =>
      group?.querySelector<HTMLElement>(":scope > [data-rows] > :last-child :is(input, textarea)")?.focus(),
    );
  }
  return (
    <Button
      variant="ghost"
      size="sm"
      icon={Plus}
      className={className}
      onClick={({ currentTarget }) => add(currentTarget)}
    >
      {label}
    </Button>
  );
}

export function Rows({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <div data-rows className={cn("flex flex-col gap-1.5 empty:hidden", className)}>
      {children}
    </div>
  );
}

export function RemoveButton({
  label,
  of,
}: {
  label: string;
  of: { set: (value: undefined) => void };
}): ReactNode {
  return (
    <Button
      variant="ghost"
      icon={X}
      aria-label={label}
      title={label}
      className="w-7 px-0"
      onClick={() => of.set(undefined)}
    />
  );
}
