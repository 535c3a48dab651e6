import type { ReactNode } from "react";

/** One labelled box of a trace. */
export function TracePart({
  label,
  aside,
  children,
}: {
  label: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={label} className="min-w-0">
      <div className="flex min-h-7 flex-wrap items-center gap-x-2 text-xs font-medium text-muted">
        {label}
        {aside}
      </div>
      <div
        tabIndex={0}
        className="max-h-96 overflow-y-auto rounded-md border bg-sunken px-2.5 py-1.5 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap"
      >
        {children}
      </div>
    </div>
  );
}
