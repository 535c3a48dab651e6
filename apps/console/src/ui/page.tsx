import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { useEffect, type ReactNode } from "react";

interface PageProps {
  title: string;
  /** The list that this page's object belongs to. */
  parent?: { label: string; href: string };
  badges?: ReactNode;
  actions?: ReactNode;
  /** Gives the children the whole pane, with no padding, for an editor that scrolls its own columns. */
  fill?: boolean;
  children: ReactNode;
}

export function Page({ title, parent, badges, actions, fill, children }: PageProps): ReactNode {
  useDocumentTitle(title);
  return (
    <>
      <header className="flex min-h-12 shrink-0 flex-wrap items-center justify-between gap-x-3 gap-y-2 border-b px-4 py-2 md:px-6">
        <div className="flex max-w-full min-w-0 items-center gap-1.5">
          {parent && (
            <>
              <Link href={parent.href} className="shrink-0 rounded-xs text-muted hover:text-ink">
                {parent.label}
              </Link>
              <ChevronRight className="size-3.5 text-muted" />
            </>
          )}
          <h1 className="mr-1 truncate text-sm font-semibold">{title}</h1>
          {badges}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        {fill ? children : <div className="mx-auto flex max-w-6xl flex-col gap-6 p-4 md:p-6">{children}</div>}
      </div>
    </>
  );
}

export function useDocumentTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Patchbay`;
  }, [title]);
}

export function Section({
  title,
  description,
  actions,
  children,
}: {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="min-w-0">
      <div className="mb-2.5 flex items-end justify-between gap-3">
        <div className="min-w-0">
          <h2 className="font-semibold">{title}</h2>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Labelled values in a row. One that is null or false is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-10 gap-y-3">
      {Object.entries(facts).map(
        ([label, value]) =>
          value != null &&
          value !== false && (
            <div key={label} className="min-w-0">
              <dt className="text-xs text-muted">{label}</dt>
              <dd className="mt-0.5 wrap-anywhere">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
